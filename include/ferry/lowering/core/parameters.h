/* A kernel's parameter is a tuple. These turn it into its kind, C type and C name. */
#ifndef FERRY_LOWERING_CORE_PARAMETERS_H
#define FERRY_LOWERING_CORE_PARAMETERS_H

#include <ferry/lowering/core/constants.h>

#define FERRY_IN(type) FERRY_INPUT_, FERRY_GLOBAL type const *
#define FERRY_OUT(type) FERRY_POINTER_, FERRY_GLOBAL type *
#define FERRY_INOUT(type) FERRY_POINTER_, FERRY_GLOBAL type *
#define FERRY_RESULT(type) FERRY_RESULT_, FERRY_GLOBAL type *
#define FERRY_ARRAY_RESULT(type) FERRY_RESULTS_, ~, FERRY_GLOBAL type *
#define FERRY_VIEW_ARG(type) FERRY_VIEW_, type

/* Calls m(kind, type, name), and for an array result once more for its length. */
#define FERRY_PARAMETER_(m, tuple)                                                \
    FERRY_PARAMETER_CALL_(FERRY_CAT_(FERRY_PARAMETER_OF_, FERRY_COUNT_ tuple), m, \
                          FERRY_SPREAD_ tuple)
#define FERRY_PARAMETER_CALL_(by_count, ...) by_count(__VA_ARGS__)
/* `(int n)`. Without ferry-cc, this unknown type is the first error. */
#define FERRY_PARAMETER_OF_1(m, words) \
    m(FERRY_VALUE_, write_a_comma_between_type_and_name, ferry_mistaken_)
#define FERRY_PARAMETER_OF_2(m, type, name) m(FERRY_VALUE_, type, name)
#define FERRY_PARAMETER_OF_3(m, kind, type, name) FERRY_NAMED_(m, kind, type, kind##NAME_(name))
#define FERRY_PARAMETER_OF_4(m, kind, skip, type, name)   \
    FERRY_NAMED_(m, kind, type, FERRY_RESULT_NAME_(name)) \
    FERRY_NAMED_(m, FERRY_VALUE_, ferry_index, FERRY_LENGTH_NAME_(name))
#define FERRY_PARAMETER_OF_5(m, skip, list, also_skip, type, name) m(FERRY_VALUE_, type, name)
#define FERRY_NAMED_(m, kind, type, name) m(kind, type, name)
#define FERRY_INPUT_NAME_(name) name
#define FERRY_POINTER_NAME_(name) name
#define FERRY_VIEW_NAME_(name) name
/* The plain name is kept for the variable that the reduction loop declares. */
#define FERRY_RESULT_NAME_(name) FERRY_CAT_(name, _result_)
#define FERRY_LENGTH_NAME_(name) FERRY_CAT_(name, _length)

/* Both lists start with a comma. The first argument is the kernel's name. */
#define FERRY_PARAMETERS_(...) FERRY_EACH_(FERRY_DECLARE_PARAMETER_, __VA_ARGS__)
#define FERRY_DECLARE_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_TYPE_AND_NAME_, tuple)
#define FERRY_TYPE_AND_NAME_(kind, type, name) , type name

/* The same with restrict inputs, for launches in which no other argument can change them. Nothing
 * else is ever restrict: compilers may move any access through such a pointer across a barrier. */
#define FERRY_RESTRICT_PARAMETERS_(...) FERRY_EACH_(FERRY_RESTRICT_PARAMETER_, __VA_ARGS__)
#define FERRY_RESTRICT_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_RESTRICT_IF_INPUT_, tuple)
#define FERRY_RESTRICT_IF_INPUT_(kind, type, name) , type FERRY_SECOND_(kind##RESTRICT_, ) name
#define FERRY_INPUT_RESTRICT_ ~, __restrict

#define FERRY_ARGUMENTS_(...) FERRY_EACH_(FERRY_PASS_PARAMETER_, __VA_ARGS__)
#define FERRY_PASS_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_NAME_ONLY_, tuple)
#define FERRY_NAME_ONLY_(kind, type, name) , name

/* How many parameters are of a kind, as a constant. */
#define FERRY_COUNT_OF_(kind, ...) (0 FERRY_EACH_(FERRY_COUNT_##kind, __VA_ARGS__))
#define FERRY_COUNT_INPUTS_(tuple) FERRY_PARAMETER_(FERRY_PLUS_IF_INPUT_, tuple)
#define FERRY_COUNT_OUTPUTS_(tuple) FERRY_PARAMETER_(FERRY_PLUS_IF_OUTPUT_, tuple)
#define FERRY_COUNT_RESULTS_(tuple) FERRY_PARAMETER_(FERRY_PLUS_IF_RESULT_, tuple)
#define FERRY_PLUS_IF_INPUT_(kind, type, name) +(kind##KIND_ == FERRY_INPUT_KIND_)
#define FERRY_PLUS_IF_OUTPUT_(kind, type, name) \
    +(kind##KIND_ == FERRY_POINTER_KIND_ || kind##KIND_ == FERRY_VIEW_KIND_)
#define FERRY_PLUS_IF_RESULT_(kind, type, name) +(kind##KIND_ >= FERRY_RESULT_KIND_)

/* The function whose body the user writes. */
#define FERRY_BODY_(...) FERRY_CAT_(FERRY_FIRST_(__VA_ARGS__), _body_)
#ifndef FERRY_DEVICE_COMPILER_
#define FERRY_BODY_HEAD_(...)                    \
    FERRY_INLINE_ void FERRY_BODY_(__VA_ARGS__)( \
        FERRY_CONTEXT,                           \
        FERRY_UNUSED_ struct ferry_frame_ ferry_frame_ FERRY_PARAMETERS_(__VA_ARGS__))
#endif

#endif
