/* Whether our declaration can stand for the vendor's in a call. Ours are in the namespace `ours`,
 * and this file comes between them and the vendor's headers. */
#ifndef TESTS_DECLARATIONS_COMPARE_H
#define TESTS_DECLARATIONS_COMPARE_H

/* The vendor's may be macros of the same names. */
#define KEEP_CONSTANT(name) constexpr long long our_##name = ours::name;
EACH_CONSTANT(KEEP_CONSTANT)
#define SAME_CONSTANT(name) static_assert(our_##name == (long long)(name), #name);

/* Specialised for a struct whose fields are compared one by one. */
template <typename Ours, typename Theirs> constexpr bool same_struct = false;

template <typename T> constexpr bool is_whole = std::is_integral_v<T> || std::is_enum_v<T>;

template <typename Ours, typename Theirs> constexpr bool same_type()
{
    using Our = std::remove_cv_t<Ours>;
    using Their = std::remove_cv_t<Theirs>;
    if constexpr (std::is_same_v<Our, Their> || same_struct<Our, Their>) {
        return true;
    } else if constexpr (std::is_enum_v<Their>) {
        return is_whole<Our> && sizeof(Our) == sizeof(Their);
    } else if constexpr (!std::is_pointer_v<Our>) {
        return false;
    } else if constexpr (std::is_void_v<std::remove_pointer_t<Our>>) {
        /* A handle, a callback or CUDA's address, but never the place for one. */
        return std::is_pointer_v<Their> ? !std::is_pointer_v<std::remove_pointer_t<Their>>
                                        : std::is_same_v<Their, unsigned long long>;
    } else if constexpr (std::is_pointer_v<Their>) {
        return same_type<std::remove_pointer_t<Our>, std::remove_pointer_t<Their>>();
    } else {
        return false;
    }
}

template <typename OurResult, typename... Ours, typename TheirResult, typename... Theirs>
constexpr bool same_call(OurResult (*)(Ours...), TheirResult (*)(Theirs...))
{
    if constexpr (sizeof...(Ours) != sizeof...(Theirs))
        return false;
    else
        return same_type<OurResult, TheirResult>() && (same_type<Ours, Theirs>() && ...);
}

#define SAME_CALL(name, pointer) \
    static_assert(same_call(decltype(pointer){}, decltype(&name){}), #name);

#define SAME_FIELD(Ours, Theirs, our_field, their_field)                                     \
    static_assert(offsetof(Ours, our_field) == offsetof(Theirs, their_field) &&              \
                      same_type<decltype(Ours::our_field), decltype(Theirs::their_field)>(), \
                  #our_field);

/* The comparison must be able to fail. */
static_assert(!same_call((int (*)(void *, int)){}, (int (*)(void *, size_t)){}));
static_assert(!same_call((int (*)(void *)){}, (int (*)(char **)){}));
static_assert(!same_call((int (*)(int *)){}, (int (*)(size_t *)){}));
static_assert(!same_call((int (*)(int)){}, (int (*)(int, int)){}));

#endif
