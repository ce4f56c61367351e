/* How much a survey does. It follows from the command line and the devices' traits, and never from
 * a clock, so that two runs have the same cases and sizes. */
#ifndef CLI_HARNESS_SURVEY_PLAN_H
#define CLI_HARNESS_SURVEY_PLAN_H

#include "target.h"
#include "terminal/options.h"

/* Each has all the cases of the one before. */
typedef enum { SURVEY_BRIEF, SURVEY_USUAL, SURVEY_LONG } survey_breadth;

typedef struct {
    double seconds; /* in all; 0 unless the command is a survey */
    double seconds_each;
    survey_breadth breadth;
} survey_plan;

extern const flag survey_flags[];

ferry_status plan_survey(const arguments *given, int device_count, survey_plan *plan);

/* The data of a case that memory bounds: beyond the caches, or as much as the time allows. */
size_t survey_bytes(const survey_plan *plan, const target *on);

/* The share of its full work that a case bound by arithmetic has time for. */
double survey_effort(const survey_plan *plan);

#endif
