#include "matrix/text/members.h"

#include "matrix/text/endings.h"

ferry_member_kind ferry_kind_of_member(const char *member)
{
    const char *slash = member ? strrchr(member, '/') : NULL, *name = slash ? slash + 1 : member;
    if (!name || *name == '.')
        return FERRY_MEMBER_OTHER;
    size_t length = strlen(name);
    if (!ferry_has_market_ending(name, length) && !ferry_has_boeing_ending(name, length))
        return FERRY_MEMBER_OTHER;
    if (!slash || (slash == member + 1 && *member == '.'))
        return FERRY_MEMBER_FLAT;
    const char *folder = slash;
    while (folder > member && folder[-1] != '/')
        folder--;
    size_t folder_length = (size_t)(slash - folder);
    if (strncmp(name, folder, folder_length) != 0)
        return FERRY_MEMBER_MATRIX;
    if (name + folder_length == strrchr(name, '.'))
        return FERRY_MEMBER_MAIN;
    return name[folder_length] == '_' ? FERRY_MEMBER_OTHER : FERRY_MEMBER_MATRIX;
}

bool ferry_accompanies(const char *member, const char *matrix)
{
    const char *ending = matrix ? strrchr(matrix, '.') : NULL;
    if (!member || !ending)
        return false;
    size_t length = (size_t)(ending - matrix);
    return strncmp(member, matrix, length) == 0 && member[length] == '_';
}
