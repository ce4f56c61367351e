target_sources(ferry-cli PRIVATE claims.c head.c kind.c of_workloads.c place.c)
