/* Lets one thread at a time make a piece of code, while others make theirs. */
#ifndef FERRY_RUNTIME_JIT_CLAIMS_H
#define FERRY_RUNTIME_JIT_CLAIMS_H

typedef struct claim {
    struct claim *next;
    const void *object;
} claim;

/* Waits until no other thread has a claim on the object. `mine` must last until it is dropped. */
void ferry_stake_claim(claim *mine, const void *object);
void ferry_drop_claim(claim *mine);

#endif
