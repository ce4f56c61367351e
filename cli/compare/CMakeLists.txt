target_sources(ferry-cli PRIVATE compare.c differences.c document.c listing.c match.c verdict.c)
