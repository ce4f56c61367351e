/* The host API. Kernels and their declarations need <ferry/kernel.h>, which includes this. */
#ifndef FERRY_FERRY_H
#define FERRY_FERRY_H

#include <ferry/device.h>
#include <ferry/memory.h>
#include <ferry/native.h>
#include <ferry/profile.h>
#include <ferry/queue.h>
#include <ferry/shape.h>
#include <ferry/status.h>

#endif
