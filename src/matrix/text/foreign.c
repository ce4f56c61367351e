#include "matrix/text/foreign.h"

#include <string.h>

#define MARK(text) text, sizeof(text) - 1

/* A zip file's first member has its name this near the start. */
enum { CLUE_BYTES = 128 };

static const char from_python[] = "save it with scipy.io.mmwrite, or a vector with numpy.savetxt",
                  as_market[] = "save it as Matrix Market", unpacked[] = "unpack it first";

static const struct {
    const char *mark;
    size_t mark_bytes;
    const char *clue, *name, *remedy;
} formats[] = {
    {MARK("PK\3\4"), ".npy", "an npz file of NumPy or SciPy", from_python},
    {MARK("PK\3\4"), ".xml", "a spreadsheet or other office document", "save it as text"},
    {MARK("PK\3\4"), "", "a zip archive", unpacked},
    {MARK("\x93NUMPY"), "", "an npy file of NumPy", from_python},
    {MARK("\x80\4\x95"), "", "a Python pickle", from_python},
    {MARK("\x80\5\x95"), "", "a Python pickle", from_python},
    {MARK("MATLAB "), "MAT-file", "a MAT-file of MATLAB", as_market},
    {MARK("\x89HDF\r\n"), "", "an HDF5 file", as_market},
    {MARK("\0\x12\x7b\x50"), "", "a binary matrix of PETSc", as_market},
    {MARK("\0\x12\x7b\x4e"), "", "a binary vector of PETSc", as_market},
    {MARK("7z\xbc\xaf\x27\x1c"), "", "a 7z archive", unpacked},
    {MARK("Rar!\x1a\7"), "", "a RAR archive", unpacked},
    {MARK("\4\x22\x4d\x18"), "", "an lz4 file", unpacked},
    {MARK("\x1f\x9d"), "", "a .Z file of compress", unpacked},
};

ferry_status ferry_refuse_foreign_format(const char *bytes, size_t length)
{
    length = length < CLUE_BYTES ? length : CLUE_BYTES;
    for (size_t k = 0; k < sizeof formats / sizeof *formats; k++)
        if (length >= formats[k].mark_bytes &&
            memcmp(bytes, formats[k].mark, formats[k].mark_bytes) == 0 &&
            memmem(bytes, length, formats[k].clue, strlen(formats[k].clue)))
            return ferry_fail(FERRY_ERROR_UNSUPPORTED, "this is %s, which Ferry does not read; %s",
                              formats[k].name, formats[k].remedy);
    return FERRY_OK;
}
