/* Inline PTX for NVRTC and for NVIDIA's OpenCL. */
#ifndef FERRY_LOWERING_GPU_PTX_H
#define FERRY_LOWERING_GPU_PTX_H

/* NVRTC knows only one spelling, and OpenCL C only the other. */
#ifdef __cplusplus
#define FERRY_ASM_ asm
#else
#define FERRY_ASM_ __asm__
#endif

#endif
