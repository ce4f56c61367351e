target_sources(ferry-cli PRIVATE
               check.c config.c execute.c launch.c pattern.c plan.c spatter.c suite.c)
ferry_add_kernels(ferry-cli kernels.c)
