target_sources(ferry-cli PRIVATE cg.c residual.c solve.c system.c)
