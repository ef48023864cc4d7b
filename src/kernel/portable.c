#include "kernels.h"

#define VECTOR_BYTES 16
#define TARGET
#define KERNEL_SET kernels_portable
#include "body.h"
