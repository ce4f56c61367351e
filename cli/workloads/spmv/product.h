/* One problem on one device with one strategy. */
#ifndef CLI_SPMV_PRODUCT_H
#define CLI_SPMV_PRODUCT_H

#include "device_arrays.h"
#include "flags.h"
#include "harness/harness.h"

/* Whether a comparison leaves the strategy out, because it would take too long. */
bool spmv_is_hopeless(const char *strategy, const ferry_device *device, ferry_index entries);

/* Measures and reports the product, and writes the settings' output if the result is right. */
ferry_status spmv_run_product(harness *h, const target *on, spmv_settings *settings,
                              spmv_device_arrays *arrays, const char *strategy);

#endif
