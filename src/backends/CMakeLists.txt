# Every C file in a folder here is part of the library. list.h registers the backends.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
target_sources(ferry PRIVATE ${sources})
