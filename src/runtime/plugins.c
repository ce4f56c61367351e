#include "runtime/plugins.h"

#include "runtime/contract.h"
#include "runtime/status.h"

#include <ferry/plugin.h>

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A built plug-in holds these layouts. To append to one, raise FERRY_BACKEND_VERSION, and let the
 * runtime read and write only the part that an older plug-in has. */
_Static_assert(FERRY_BACKEND_VERSION == 1 && sizeof(ferry_backend) == 160 &&
                   sizeof(ferry_device) == 104 && sizeof(ferry_backend_device) == 152 &&
                   sizeof(ferry_place) == 24 && sizeof(ferry_failure) == 800 &&
                   offsetof(ferry_launch, function) == 24,
               "a struct that plug-ins depend on has changed");

static const ferry_services_ services = {ferry_error, ferry_fail_with_list, ferry_add_device,
                                         ferry_describe_host, ferry_run_block};

/* dlopen maps such a file without complaint, and the process dies on touching the missing part. */
static bool is_cut_short(int file, uint64_t file_bytes)
{
    Elf64_Ehdr header;
    Elf64_Phdr part;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        if (pread(file, &part, sizeof part, (off_t)(header.e_phoff + i * sizeof part)) !=
                sizeof part ||
            (part.p_type == PT_LOAD && part.p_offset + part.p_filesz > file_bytes))
            return true;
    }
    return false;
}

static ferry_status require_whole_file(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return ferry_fail(FERRY_ERROR_FILE, "it cannot be read (%s): correct FERRY_PLUGINS",
                          strerror(errno));
    struct stat facts;
    ferry_status status = FERRY_OK;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        status = ferry_fail(FERRY_ERROR_FILE,
                            "it is not a file: give FERRY_PLUGINS the shared library itself");
    else if (is_cut_short(file, (uint64_t)facts.st_size))
        status = ferry_fail(FERRY_ERROR_FILE, "the file is cut short: copy or build it again");
    close(file);
    return status;
}

static ferry_status require_compatible(const ferry_plugin_ *plugin)
{
    if (!plugin)
        return ferry_fail(FERRY_ERROR_FILE,
                          "it is a library, but no plug-in: correct FERRY_PLUGINS, or add "
                          "FERRY_PLUGIN(table) to its source");
    if (plugin->version != FERRY_BACKEND_VERSION)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "it has version %d of the backend table, from Ferry %d.%d, and this "
                          "program's Ferry %d.%d takes version %d: rebuild it with that release",
                          plugin->version, plugin->major, plugin->minor, FERRY_VERSION_MAJOR,
                          FERRY_VERSION_MINOR, FERRY_BACKEND_VERSION);
    if (plugin->table->compiler &&
        (plugin->major != FERRY_VERSION_MAJOR || plugin->minor != FERRY_VERSION_MINOR))
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "it compiles the kernels of Ferry %d.%d, and this program has those of "
                          "Ferry %d.%d: rebuild it with that release",
                          plugin->major, plugin->minor, FERRY_VERSION_MAJOR, FERRY_VERSION_MINOR);
    return ferry_check_table(plugin->table);
}

ferry_status ferry_load_plugin(const char *path, const ferry_backend **table)
{
    FERRY_TRY(require_whole_file(path));
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return ferry_fail(FERRY_ERROR_FILE,
                          "it does not load (%.600s): name a shared library that was built for "
                          "this machine, and install what it links to",
                          dlerror());
    const ferry_plugin_ *plugin = dlsym(library, "ferry_this_plugin_");
    ferry_status status = require_compatible(plugin);
    if (status != FERRY_OK) {
        dlclose(library);
        return status;
    }
    *plugin->services = &services;
    *table = plugin->table;
    return FERRY_OK;
}
