target_sources(ferry-cli PRIVATE copies.c)
