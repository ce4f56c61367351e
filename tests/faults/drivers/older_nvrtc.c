/* A release of NVRTC that still knows the V100. Its other functions are the stand-in's. */
int nvrtcVersion(int *major, int *minor)
{
    *major = MAJOR;
    *minor = 8;
    return 0;
}

int nvrtcGetNumSupportedArchs(int *count)
{
    *count = 2;
    return 0;
}

int nvrtcGetSupportedArchs(int *numbers)
{
    numbers[0] = 70;
    numbers[1] = 90;
    return 0;
}
