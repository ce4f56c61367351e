/* The points at which the check device watches a kernel. Elsewhere they are nothing. */
#ifndef FERRY_LOWERING_CORE_UNCHECKED_H
#define FERRY_LOWERING_CORE_UNCHECKED_H

#define FERRY_BEFORE_BODY_
#define FERRY_WATCH_VARIABLES_
#define FERRY_ITERATION_(place)
#define FERRY_OPEN_(place) ((void)0)
#define FERRY_MAY_CHANGE_(variable) ((void)0)
#define FERRY_OWN_WORK_(begins) ((void)0)

#endif
