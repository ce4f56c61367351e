/* The host's side of a kernel: its description for the runtime, and its launch function. */
#ifndef FERRY_LOWERING_CORE_DESCRIPTION_H
#define FERRY_LOWERING_CORE_DESCRIPTION_H

#include <ferry/ferry.h>

FERRY_BEGIN_C_

/* A kernel file. `source` is NULL unless ferry-cc compiled it. */
typedef struct ferry_module_ {
    const char *source;
    struct ferry_module_ *next;
    void *loaded; /* the runtime's list of its compiled forms */
    int atomics;  /* 1 if the source has any, -1 if not, and 0 until the runtime has looked */
} ferry_module_;

typedef struct ferry_parameter_ {
    const char *name;
    int kind;
    bool leads_to_numbers; /* so the kernel can load no pointer through it */
    size_t bytes;          /* of the value, the pointer, the view or one result */
    size_t element_bytes;  /* of a view */
} ferry_parameter_;

/* A parameter that is marked as a constant. */
typedef struct ferry_mark_ {
    const char *name;
    bool is_tunable; /* so no other value than those listed is taken */
    int listed_count;
    int listed[FERRY_MAX_LISTED_];
} ferry_mark_;

/* One block of a launch on a CPU thread. */
typedef struct ferry_task_ {
    const ferry_work_ *work;
    void *const *arguments;
    ferry_index block;
    char *scratch;
    char *partials;
    ferry_failure_ *failure;
} ferry_task_;

typedef void ferry_entry_(const ferry_task_ *task);

/* The ways in which ferry-cc compiles a kernel file ahead of time. */
enum {
    FERRY_BASELINE_,
    FERRY_AVX2_,
    FERRY_AVX512_,
    FERRY_CHECKED_,
    FERRY_OPENACC_ON_HOST_,
    FERRY_OPENACC_ON_NVPTX_,
    FERRY_PASS_COUNT_
};

typedef struct ferry_kernel_ {
    const char *name;
    const char *file;
    int line;
    ferry_module_ *module;
    int team_size; /* FERRY_AUTO unless the kernel is sized */
    int parameter_count;
    const ferry_parameter_ *parameters;
    ferry_entry_ *entries[FERRY_PASS_COUNT_];
    bool has_fast_maths;
    int mark_count;
    const ferry_mark_ *marks; /* in the order of the parameters */
    void *loaded, *shapes,
        *plans; /* the runtime's lists: of compiled forms, tuned shapes and plans */
} ferry_kernel_;

/* `arguments` holds the address of each argument, and may be overwritten. */
FERRY_API ferry_status ferry_launch_(ferry_queue *queue, ferry_kernel_ *kernel,
                                     const ferry_shape *shape, void **arguments);
/* Ends the calling thread's share of a launch, or outside a kernel the program. */
FERRY_API __attribute__((noreturn, cold)) void ferry_stop_(int cause, const char *file, int line,
                                                           const char *text, ferry_index wanted,
                                                           ferry_index given);
FERRY_API void ferry_register_module_(ferry_module_ *module);
FERRY_API void ferry_forget_module_(ferry_module_ *module);

FERRY_END_C_

#ifdef FERRY_SOURCE_
extern const char FERRY_SOURCE_[];
static ferry_module_ ferry_this_module_ = {FERRY_SOURCE_, NULL, NULL, 0};

__attribute__((constructor)) static void ferry_register_this_module_(void)
{
    ferry_register_module_(&ferry_this_module_);
}

__attribute__((destructor)) static void ferry_forget_this_module_(void)
{
    ferry_forget_module_(&ferry_this_module_);
}
#else
FERRY_UNUSED_ static ferry_module_ ferry_this_module_;
#endif

#ifdef __cplusplus
#define FERRY_LINKAGE_ extern "C"
#define FERRY_STATIC_ASSERT_ static_assert
#else
#define FERRY_LINKAGE_ extern
#define FERRY_STATIC_ASSERT_ _Static_assert
#endif

/* Starts the definition of a launch function, so that a shared library's calls reach its own and
 * not another library's of the same name. The attribute for this would override
 * -fvisibility=hidden, whereas the compiler's later directive overrides this one. `used` keeps the
 * name through LTO. */
#if defined(__ELF__) && defined(__PIC__) && !defined(__PIE__) && !defined(__CUDA_ARCH__) && \
    !defined(__HIP_DEVICE_COMPILE__)
#define FERRY_BOUND_LOCALLY_(name)            \
    __asm__(".protected " FERRY_TEXT_(name)); \
    __attribute__((used))
#else
#define FERRY_BOUND_LOCALLY_(name)
#endif

#define FERRY_LAUNCHER_HEAD_(...)           \
    ferry_status FERRY_FIRST_(__VA_ARGS__)( \
        ferry_queue * ferry_queue_, ferry_shape ferry_shape_ FERRY_PARAMETERS_(__VA_ARGS__))
#define FERRY_DECLARE_KERNEL(...) FERRY_LINKAGE_ FERRY_LAUNCHER_HEAD_(__VA_ARGS__)

#define FERRY_ENTRY_(name, pass) FERRY_CAT_(name, FERRY_CAT_(pass, _))
#define FERRY_DECLARE_ENTRY_(name, pass) \
    __attribute__((visibility("hidden"))) ferry_entry_ FERRY_ENTRY_(name, pass);

#if defined(FERRY_SOURCE_) && defined(__x86_64__)
#define FERRY_DECLARE_WIDE_ENTRIES_(name) \
    FERRY_DECLARE_ENTRY_(name, _avx2) FERRY_DECLARE_ENTRY_(name, _avx512)
#define FERRY_WIDE_ENTRIES_(name) FERRY_ENTRY_(name, _avx2), FERRY_ENTRY_(name, _avx512)
#else
#define FERRY_DECLARE_WIDE_ENTRIES_(name)
#define FERRY_WIDE_ENTRIES_(name) NULL, NULL
#endif

#if defined(FERRY_SOURCE_) && !defined(FERRY_NO_CHECK_DEVICE)
#define FERRY_DECLARE_CHECK_ENTRY_(name) FERRY_DECLARE_ENTRY_(name, _check)
#define FERRY_CHECK_ENTRY_(name) FERRY_ENTRY_(name, _check)
#else
#define FERRY_DECLARE_CHECK_ENTRY_(name)
#define FERRY_CHECK_ENTRY_(name) NULL
#endif

/* ferry-cc names the one of the two OpenACC passes that it makes. */
#ifdef FERRY_OPENACC_SLOT_
#define FERRY_DECLARE_OPENACC_ENTRY_(name) FERRY_DECLARE_ENTRY_(name, _openacc)
#define FERRY_OPENACC_ENTRY_(name) [FERRY_OPENACC_SLOT_] = FERRY_ENTRY_(name, _openacc)
#else
#define FERRY_DECLARE_OPENACC_ENTRY_(name)
#define FERRY_OPENACC_ENTRY_(name) NULL
#endif

#ifdef __FAST_MATH__
#define FERRY_HAS_FAST_MATHS_ true
#else
#define FERRY_HAS_FAST_MATHS_ false
#endif

/* A version is for the bytes of a value, and those between a struct's members are arbitrary. */
#if __GNUC__ >= 11 && !defined(__cplusplus) && !defined(__clang__)
#define FERRY_CLEAR_PADDING_(name) __builtin_clear_padding((__typeof__((void)0, name) *)&name);
#else
#define FERRY_CLEAR_PADDING_(name)
#endif

/* The arrays start with a spare element, since C has no empty ones. */
#define FERRY_DEFINE_LAUNCHER_(name, team_size, ...)                                             \
    FERRY_DECLARE_WIDE_ENTRIES_(name)                                                            \
    FERRY_DECLARE_CHECK_ENTRY_(name)                                                             \
    FERRY_DECLARE_OPENACC_ENTRY_(name)                                                           \
    FERRY_DECLARE_KERNEL(__VA_ARGS__);                                                           \
    FERRY_BOUND_LOCALLY_(name)                                                                   \
    FERRY_LAUNCHER_HEAD_(__VA_ARGS__)                                                            \
    {                                                                                            \
        static const ferry_parameter_ ferry_parameters_[] = {                                    \
            {"", FERRY_VALUE_KIND_, false, 0, 0} FERRY_EACH_(FERRY_DESCRIBE_, __VA_ARGS__)};     \
        static const ferry_mark_ ferry_marks_[] = {                                              \
            {"", false, 0, {0}} FERRY_EACH_BY_MARK_(FERRY_DESCRIBED_, __VA_ARGS__)};             \
        FERRY_EACH_BY_MARK_(FERRY_VET_, __VA_ARGS__)                                             \
        static ferry_kernel_ ferry_this_kernel_ = {                                              \
            FERRY_TEXT_(name),                                                                   \
            __FILE__,                                                                            \
            __LINE__,                                                                            \
            &ferry_this_module_,                                                                 \
            team_size,                                                                           \
            (int)(sizeof ferry_parameters_ / sizeof *ferry_parameters_) - 1,                     \
            ferry_parameters_ + 1,                                                               \
            {FERRY_ENTRY_(name, _baseline), FERRY_WIDE_ENTRIES_(name), FERRY_CHECK_ENTRY_(name), \
             FERRY_OPENACC_ENTRY_(name)},                                                        \
            FERRY_HAS_FAST_MATHS_,                                                               \
            (int)(sizeof ferry_marks_ / sizeof *ferry_marks_) - 1,                               \
            ferry_marks_ + 1,                                                                    \
            NULL,                                                                                \
            NULL,                                                                                \
            NULL};                                                                               \
        void *ferry_arguments_[] = {NULL FERRY_EACH_(FERRY_ADDRESS_, __VA_ARGS__)};              \
        return ferry_launch_(ferry_queue_, &ferry_this_kernel_, &ferry_shape_,                   \
                             ferry_arguments_ + 1);                                              \
    }

#define FERRY_DESCRIBE_(tuple) FERRY_PARAMETER_(FERRY_DESCRIPTION_, tuple)
// clang-format off
#define FERRY_DESCRIPTION_(kind, type, name) , {#name, kind##KIND_, kind##LAYOUT_(type, name)}
#define FERRY_DESCRIBED_OTHER_(kernel, tuple)
#define FERRY_DESCRIBED_MARKED_(kernel, type, name) , {#name, false, 0, {0}}
#define FERRY_DESCRIBED_LISTED_(kernel, type, name, is_tunable, ...) \
    , {#name, is_tunable, FERRY_COUNT_(__VA_ARGS__), {__VA_ARGS__}}
#define FERRY_VET_OTHER_(kernel, tuple)
#define FERRY_VET_MARKED_(kernel, type, name) FERRY_CLEAR_PADDING_(name)
#define FERRY_VET_LISTED_(kernel, type, name, is_tunable, ...)                                  \
    FERRY_STATIC_ASSERT_(sizeof(type) == sizeof(int) && (type)-1 / 2 == 0 &&                    \
                         FERRY_COUNT_(__VA_ARGS__) <= FERRY_MAX_LISTED_,                        \
                         "a parameter with a list is an int, and the list has up to 8 values");
// clang-format on
#ifdef __cplusplus
#define FERRY_LEADS_TO_NUMBERS_(pointer) false
#else
/* An integer of 64 bits may be an address. */
#define FERRY_POINTERS_TO_(type) type * : true, type const * : true
#define FERRY_LEADS_TO_NUMBERS_(pointer)                                        \
    _Generic(pointer, FERRY_POINTERS_TO_(float), FERRY_POINTERS_TO_(double),    \
             FERRY_POINTERS_TO_(int32_t), FERRY_POINTERS_TO_(uint32_t), default \
             : false)
#endif
#define FERRY_VALUE_LAYOUT_(type, name) false, sizeof(type), 0
#define FERRY_POINTER_LAYOUT_(type, name) FERRY_LEADS_TO_NUMBERS_(name), sizeof(void *), 0
#define FERRY_INPUT_LAYOUT_ FERRY_POINTER_LAYOUT_
#define FERRY_VIEW_LAYOUT_(type, name) \
    FERRY_LEADS_TO_NUMBERS_(name.data), sizeof(type), sizeof *name.data
#define FERRY_RESULT_LAYOUT_(type, name) false, sizeof *name, 0
#define FERRY_RESULTS_LAYOUT_ FERRY_RESULT_LAYOUT_
#define FERRY_ADDRESS_(tuple) FERRY_PARAMETER_(FERRY_ADDRESS_OF_, tuple)
#define FERRY_ADDRESS_OF_(kind, type, name) , (void *)&name

#endif
