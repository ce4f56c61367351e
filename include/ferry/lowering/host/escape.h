/* How a CPU thread leaves a kernel that fails. The backend and the headers alone share it. */
#ifndef FERRY_LOWERING_HOST_ESCAPE_H
#define FERRY_LOWERING_HOST_ESCAPE_H

#include <ferry/lowering/core/planning.h>

#include <setjmp.h>
#include <stdio.h>

typedef struct {
    jmp_buf exit;
    const ferry_task_ *task;
} ferry_escape_;

/* `*current` is the thread's own variable, which is NULL outside a kernel. */
static inline void ferry_run_task_(ferry_escape_ **current, ferry_entry_ *entry,
                                   const ferry_task_ *task)
{
    ferry_escape_ escape;
    escape.task = task;
    *current = &escape;
    if (!setjmp(escape.exit))
        entry(task);
    *current = NULL;
}

__attribute__((noreturn)) static inline void
ferry_escape_from_(ferry_escape_ *current, int cause, const char *file, int line, const char *text,
                   ferry_index wanted, ferry_index given)
{
    if (current) {
        ferry_record_failure_(current->task->failure, current->task->work->kernel_id, cause, file,
                              line, text, wanted, given);
        longjmp(current->exit, 1);
    }
    ferry_failure_ failure = {0};
    ferry_record_failure_(&failure, 0, cause, file, line, text, wanted, given);
    ferry_explain_(&failure);
    fprintf(stderr, "%s\n", ferry_error());
    abort();
}

#endif
