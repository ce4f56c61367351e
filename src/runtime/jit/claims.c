#include "runtime/jit/claims.h"

#include "runtime/forks.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t dropped = PTHREAD_COND_INITIALIZER;
static claim *claims;

/* Their threads are gone. */
static void forget_claims(void)
{
    ferry_reclaim_lock(&lock);
    pthread_cond_init(&dropped, NULL);
    claims = NULL;
}

IN_FORKED_CHILD(forget_claims);

static claim **link_to(const void *object)
{
    claim **link = &claims;
    while (*link && (*link)->object != object)
        link = &(*link)->next;
    return link;
}

void ferry_stake_claim(claim *mine, const void *object)
{
    pthread_mutex_lock(&lock);
    while (*link_to(object))
        pthread_cond_wait(&dropped, &lock);
    *mine = (claim){claims, object};
    claims = mine;
    pthread_mutex_unlock(&lock);
}

void ferry_drop_claim(claim *mine)
{
    pthread_mutex_lock(&lock);
    claim **link = link_to(mine->object);
    if (*link == mine)
        *link = mine->next;
    pthread_cond_broadcast(&dropped);
    pthread_mutex_unlock(&lock);
}
