/* A kernel's parameter is a tuple. These turn it into its kind, C type and C name. */
#ifndef FERRY_LOWERING_PARAMETERS_H
#define FERRY_LOWERING_PARAMETERS_H

/* Only read-only pointers are restrict: compilers may move any access through a restrict pointer
 * across a barrier. */
#define FERRY_IN(type) FERRY_POINTER_, FERRY_GLOBAL type const *__restrict
#define FERRY_OUT(type) FERRY_POINTER_, FERRY_GLOBAL type *
#define FERRY_INOUT(type) FERRY_POINTER_, FERRY_GLOBAL type *
#define FERRY_RESULT(type) FERRY_RESULT_, FERRY_GLOBAL type *

/* Calls m(kind, type, name). */
#define FERRY_PARAMETER_(m, tuple) \
    FERRY_PARAMETER_CALL_(m, FERRY_CAT_(FERRY_PARAMETER_OF_, FERRY_COUNT_ tuple) tuple)
#define FERRY_PARAMETER_CALL_(m, ...) m(__VA_ARGS__)
#define FERRY_PARAMETER_OF_2(type, name) FERRY_VALUE_, type, name
#define FERRY_PARAMETER_OF_3(kind, type, name) kind, type, kind##NAME_(name)
#define FERRY_POINTER_NAME_(name) name
/* The plain name is kept for the variable that the reduction loop declares. */
#define FERRY_RESULT_NAME_(name) FERRY_CAT_(name, _result_)

/* Both lists start with a comma. The first argument is the kernel's name. */
#define FERRY_PARAMETERS_(...) FERRY_EACH_(FERRY_DECLARE_PARAMETER_, __VA_ARGS__)
#define FERRY_DECLARE_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_TYPE_AND_NAME_, tuple)
#define FERRY_TYPE_AND_NAME_(kind, type, name) , type name

#define FERRY_ARGUMENTS_(...) FERRY_EACH_(FERRY_PASS_PARAMETER_, __VA_ARGS__)
#define FERRY_PASS_PARAMETER_(tuple) FERRY_PARAMETER_(FERRY_NAME_ALONE_, tuple)
#define FERRY_NAME_ALONE_(kind, type, name) , name

/* The function whose body the user writes. */
#define FERRY_BODY_(...) FERRY_CAT_(FERRY_FIRST_(__VA_ARGS__), _body_)
#define FERRY_BODY_HEAD_(...)                    \
    FERRY_INLINE_ void FERRY_BODY_(__VA_ARGS__)( \
        FERRY_CONTEXT,                           \
        FERRY_UNUSED_ struct ferry_frame_ ferry_frame_ FERRY_PARAMETERS_(__VA_ARGS__))

#endif
