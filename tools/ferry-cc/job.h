/* The programs that ferry-cc runs. Starting one frees its words. */
#ifndef FERRY_CC_JOB_H
#define FERRY_CC_JOB_H

#include "text.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t process;
    FILE *messages; /* NULL if they go straight to the user */
} job;

job start_job(word_list *words, bool hold_messages);

/* The same, with its standard output sent to a file, unless that is NULL. */
job start_job_into(word_list *words, bool hold_messages, FILE *output);

/* Whether it succeeded. */
bool finish_job(job running, bool show_failure);

/* The same for a job whose messages were held, which the caller frees. */
bool finish_job_silently(job running, text *messages);

/* Both, with its messages shown. */
bool run_job(word_list *words);

/* Both, for what it prints, untranslated. A program that is missing counts as one that failed. */
bool ask_program(word_list *words, text *output, text *messages);

#endif
