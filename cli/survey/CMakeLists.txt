target_sources(ferry-cli PRIVATE findings.c plan.c)
