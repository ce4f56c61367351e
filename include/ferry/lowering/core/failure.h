/* How a lane fills in its queue's failure record. The backend supplies the atomics, FERRY_RARE_ and
 * FERRY_LITERAL_, the type of a string literal. */
#ifndef FERRY_LOWERING_CORE_FAILURE_H
#define FERRY_LOWERING_CORE_FAILURE_H

/* Whether this is the first failure. */
FERRY_INLINE_ bool ferry_claim_failure_(FERRY_GLOBAL ferry_failure_ *failure, uint64_t kernel_id,
                                        int cause, int line, ferry_index wanted, ferry_index given)
{
    if (ferry_atomic_compare_exchange(&failure->cause, (int32_t)FERRY_NOT_FAILED_, cause))
        return false;
    failure->line = line;
    failure->kernel_id = kernel_id;
    failure->wanted = wanted;
    failure->given = given;
    failure->file[0] = '\0';
    return true;
}

FERRY_RARE_ void ferry_record_failure_(FERRY_GLOBAL ferry_failure_ *failure, uint64_t kernel_id,
                                       int cause, FERRY_LITERAL_ file, int line,
                                       FERRY_LITERAL_ text, ferry_index wanted, ferry_index given)
{
    if (!ferry_claim_failure_(failure, kernel_id, cause, line, wanted, given))
        return;
    /* A long path loses its start, and a long text its end. */
    size_t length = 0, k;
    while (file[length])
        length++;
    size_t lost = length < sizeof failure->file ? 0 : length + 1 - sizeof failure->file;
    for (k = lost; k <= length; k++)
        failure->file[k - lost] = file[k];
    for (k = 0; text[k] && k + 1 < sizeof failure->text; k++)
        failure->text[k] = text[k];
    failure->text[k] = '\0';
}

#endif
