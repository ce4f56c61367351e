/* What a device's compiler gets for <assert.h>. */
#include <ferry/require.h>

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) FERRY_REQUIRE_(condition, #condition, "assertion failed")
#endif
