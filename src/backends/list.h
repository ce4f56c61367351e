/* One line for each backend: BACKEND(x) registers `const ferry_backend ferry_x_backend`. */
BACKEND(serial)
BACKEND(openmp)
BACKEND(cuda)
BACKEND(hip)
BACKEND(opencl)
BACKEND(openacc)
BACKEND(check)
