target_sources(ferry-cli PRIVATE job.c members.c output.c parse.c saved.c)
