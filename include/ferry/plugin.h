/* Makes a backend into a plug-in: a shared library that the user names in FERRY_PLUGINS.
 *
 * A program that holds Ferry's static library exports none of it. So a plug-in links to no Ferry
 * library, and is handed the runtime's functions when it is loaded. */
#ifndef FERRY_PLUGIN_H
#define FERRY_PLUGIN_H

#include <ferry/backend.h>

#include <stdarg.h>

FERRY_BEGIN_C_

/* Built plug-ins depend on both layouts, so members are only ever appended. */
typedef struct ferry_services_ {
    const char *(*error)(void);
    ferry_status (*fail)(ferry_status status, const char *format, va_list arguments);
    ferry_status (*add_device)(const ferry_backend *table, const ferry_backend_device *found);
    ferry_status (*describe_host)(ferry_device *traits);
    void (*run_block)(const ferry_launch *launch, ferry_index block, void *scratch,
                      ferry_failure *failure);
} ferry_services_;

typedef struct ferry_plugin_ {
    int version, major, minor; /* of the table, and of the release whose headers built it */
    const ferry_backend *table;
    const ferry_services_ **services;
} ferry_plugin_;

FERRY_END_C_

#ifdef __cplusplus
#define FERRY_PLUGIN_LINKAGE_ extern "C"
#else
#define FERRY_PLUGIN_LINKAGE_ extern
#endif

/* Write `FERRY_PLUGIN(table);` once, after the table. Within Ferry's own tree it does nothing. */
#ifdef FERRY_BUILT_IN_
#define FERRY_PLUGIN(backend) struct ferry_plugin_
#else
#define FERRY_PLUGIN(backend)                                                                    \
    static const ferry_services_ *ferry_runtime_;                                                \
    const char *ferry_error(void)                                                                \
    {                                                                                            \
        return ferry_runtime_->error();                                                          \
    }                                                                                            \
    ferry_status ferry_fail(ferry_status status, const char *format, ...)                        \
    {                                                                                            \
        va_list ferry_list_;                                                                     \
        va_start(ferry_list_, format);                                                           \
        status = ferry_runtime_->fail(status, format, ferry_list_);                              \
        va_end(ferry_list_);                                                                     \
        return status;                                                                           \
    }                                                                                            \
    ferry_status ferry_add_device(const ferry_backend *table, const ferry_backend_device *found) \
    {                                                                                            \
        return ferry_runtime_->add_device(table, found);                                         \
    }                                                                                            \
    ferry_status ferry_describe_host(ferry_device *traits)                                       \
    {                                                                                            \
        return ferry_runtime_->describe_host(traits);                                            \
    }                                                                                            \
    void ferry_run_block(const ferry_launch *launch, ferry_index block, void *scratch,           \
                         ferry_failure *failure)                                                 \
    {                                                                                            \
        ferry_runtime_->run_block(launch, block, scratch, failure);                              \
    }                                                                                            \
    FERRY_PLUGIN_LINKAGE_ FERRY_API const ferry_plugin_ ferry_this_plugin_;                      \
    const ferry_plugin_ ferry_this_plugin_ = {FERRY_BACKEND_VERSION, FERRY_VERSION_MAJOR,        \
                                              FERRY_VERSION_MINOR, &(backend), &ferry_runtime_}
#endif

#endif
