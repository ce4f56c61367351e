/* A fiber starts by setcontext, and goes on by a long jump, which makes no system call. The
 * fortified form of that would refuse to jump between stacks. */
#undef _FORTIFY_SOURCE

#include "backends/check/fibers.h"

#include "runtime/backend.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { GUARD_BYTES = 1 << 20 };

/* Present when the program has AddressSanitizer, which must know each change of stack. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak, visibility("default"))) void
__sanitizer_start_switch_fiber(void **saved, const void *stack, size_t bytes);
__attribute__((weak, visibility("default"))) void
__sanitizer_finish_switch_fiber(void *saved, const void **old_stack, size_t *old_bytes);
__attribute__((weak, visibility("default"))) void
__asan_unpoison_memory_region(const volatile void *start, size_t bytes);
// NOLINTEND(bugprone-reserved-identifier)

/* AddressSanitizer makes a system call at each jump that it sees. It does not see the compiler's
 * own, which clang has only on x86. */
#if defined(__x86_64__) || !defined(__clang__)
typedef void *jump_place[5];
#define MARK_PLACE __builtin_setjmp
#define JUMP_TO __builtin_longjmp
#else
typedef jmp_buf jump_place;
#define MARK_PLACE _setjmp
#define JUMP_TO _longjmp
#endif

typedef struct {
    jump_place place;
    const void *stack;
    size_t stack_bytes;
    void *sanitizer_state;
    bool started;
} fiber;

static fiber fibers[FERRY_MAX_TEAM_SIZE_], launcher = {.started = true}, *running;
static int fiber_count;
static void (*starting_body)(void);

ferry_status ferry_reserve_fibers(int count)
{
    for (; fiber_count < count; fiber_count++) {
        char *pages = mmap(NULL, GUARD_BYTES + FIBER_STACK_BYTES, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (pages == MAP_FAILED ||
            mprotect(pages + GUARD_BYTES, FIBER_STACK_BYTES, PROT_READ | PROT_WRITE) != 0) {
            if (pages != MAP_FAILED)
                munmap(pages, GUARD_BYTES + FIBER_STACK_BYTES);
            return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for the stacks of %d lanes",
                              count);
        }
        fibers[fiber_count].stack = pages + GUARD_BYTES;
        fibers[fiber_count].stack_bytes = FIBER_STACK_BYTES;
    }
    return FERRY_OK;
}

char *ferry_fiber_stack(int number)
{
    return (char *)fibers[number].stack;
}

static void depart(fiber *from, const fiber *to)
{
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&from->sanitizer_state, to->stack, to->stack_bytes);
}

static void arrive(const fiber *at, fiber *from)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(at->sanitizer_state, &from->stack, &from->stack_bytes);
}

/* Returns only if the fiber has yet to start. */
__attribute__((noinline, no_sanitize("address"))) static void jump_to(fiber *to)
{
    if (to->started)
        JUMP_TO(to->place, 1);
}

static void enter_body(void)
{
    arrive(running, &launcher);
    starting_body();
}

/* Never returns, so the sanitizer's marks around its variables would stay on the launcher's stack.
 */
__attribute__((noinline, no_sanitize("address"))) static void start_fiber(void)
{
    static ucontext_t context;
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(running->stack, running->stack_bytes);
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = (void *)running->stack, .ss_size = running->stack_bytes};
    context.uc_link = NULL;
    makecontext(&context, enter_body, 0);
    running->started = true;
    setcontext(&context);
}

void ferry_resume_fiber(int number, void (*body)(void))
{
    running = &fibers[number];
    starting_body = body;
    if (!MARK_PLACE(launcher.place)) {
        depart(&launcher, running);
        jump_to(running);
        start_fiber();
    }
    arrive(&launcher, running);
}

void ferry_yield_fiber(void)
{
    if (!MARK_PLACE(running->place)) {
        depart(running, &launcher);
        jump_to(&launcher);
    }
    arrive(running, &launcher);
}

void ferry_forget_fibers(void)
{
    for (int k = 0; k < fiber_count; k++)
        fibers[k].started = false;
}
