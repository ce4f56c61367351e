#include <ferry/status.h>

#include <type_traits>

namespace ours
{
#include "backends/opencl/api.h"
}
#include "compare.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

EACH_CONSTANT(SAME_CONSTANT)

#define SAME_OPENCL_CALL(result, name, parameters) SAME_CALL(cl##name, ours::ferry_cl.name)
FERRY_OPENCL_FUNCTIONS(SAME_OPENCL_CALL)
