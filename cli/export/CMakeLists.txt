target_sources(ferry-cli PRIVATE csv.c export.c)
