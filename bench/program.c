#include "program.h"

#include <string.h>
#include <unistd.h>

file_path beside_bench(const char *name)
{
    file_path path = {""};
    size_t length = strlen(name);
    if (readlink("/proc/self/exe", path.text, sizeof path.text - length - 1) > 0)
        memcpy(strrchr(path.text, '/') + 1, name, length + 1);
    return path;
}
