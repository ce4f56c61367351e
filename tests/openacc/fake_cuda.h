/* What a test may ask of the stand-in for NVIDIA's driver. */
#ifndef TESTS_OPENACC_FAKE_CUDA_H
#define TESTS_OPENACC_FAKE_CUDA_H

typedef struct {
    const char *function;
    int card;
    void *stream;
    unsigned blocks, lanes_x, lanes_y;
    void **addresses; /* what libgomp gives a region: the device's copy of each of its variables */
} fake_launch;

typedef struct {
    /* Called when a stream gets to a launch, which is no sooner than it must. */
    void (*run)(const fake_launch *launch);
    int modules_loaded, streams_made;
} fake_driver;

extern fake_driver fake_cuda;

/* The card that `address` is memory of, or -1. */
int fake_card_of(const void *address);

#endif
