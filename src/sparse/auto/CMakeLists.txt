target_sources(ferry PRIVATE auto.c)
