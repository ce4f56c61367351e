# Finds MPI. FERRY_MPI_KIND is the one that Ferry is built and installed for: openmpi, mpich or
# other. FERRY_MPI_KINDS lists it and, when tests are built, the other of the first two if that is
# installed too. Both are empty without MPI. Each kind has a static library ferry-mpi-KIND.
option(FERRY_MPI "Build libferry-mpi and ferry-mpi where MPI is found" ${top_level})

set(FERRY_MPI_KIND "")
set(FERRY_MPI_KINDS "")
if(FERRY_MPI)
    find_package(MPI 3.0 QUIET COMPONENTS C)
endif()
if(NOT FERRY_MPI OR NOT MPI_C_FOUND)
    return()
endif()

include(CheckSymbolExists)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_C)
set(CMAKE_REQUIRED_QUIET ON)
check_symbol_exists(OPEN_MPI mpi.h FERRY_MPI_IS_OPENMPI)
check_symbol_exists(MPICH_VERSION mpi.h FERRY_MPI_IS_MPICH)
cmake_pop_check_state()
if(FERRY_MPI_IS_OPENMPI)
    set(FERRY_MPI_KIND openmpi)
elseif(FERRY_MPI_IS_MPICH)
    set(FERRY_MPI_KIND mpich)
else()
    set(FERRY_MPI_KIND other)
endif()
set(FERRY_MPI_KINDS ${FERRY_MPI_KIND})

# Debian installs both, with a launcher named for each.
function(ferry_find_mpi_ kind module launcher)
    get_filename_component(folder "${MPI_C_COMPILER}" DIRECTORY)
    if(kind STREQUAL FERRY_MPI_KIND)
        find_program(FERRY_${kind}_LAUNCHER NAMES ${launcher} mpiexec PATHS "${folder}"
                     NO_DEFAULT_PATH)
        return()
    endif()
    find_program(FERRY_${kind}_LAUNCHER ${launcher})
    pkg_check_modules(FERRY_${kind} QUIET IMPORTED_TARGET ${module})
    if(FERRY_${kind}_FOUND AND FERRY_${kind}_LAUNCHER)
        set(FERRY_MPI_KINDS ${FERRY_MPI_KINDS} ${kind} PARENT_SCOPE)
    endif()
endfunction()
if(FERRY_TESTS)
    ferry_find_mpi_(openmpi ompi-c mpirun.openmpi)
    ferry_find_mpi_(mpich mpich mpiexec.mpich)
endif()

# ferry_add_mpi_program(NAME SOURCES file... [LIBRARIES target...]) makes the program NAME-KIND for
# each kind. Its sources are compiled for each, so put kernels and all that does not include
# <mpi.h> in the libraries.
function(ferry_add_mpi_program name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    foreach(kind IN LISTS FERRY_MPI_KINDS)
        add_executable(${name}-${kind} ${ARG_SOURCES})
        target_link_libraries(${name}-${kind} PRIVATE ${ARG_LIBRARIES} ferry-mpi-${kind})
    endforeach()
endfunction()

# ferry_mpi_launcher(KIND VARIABLE) gives the command that starts ranks on this machine alone. The
# number of ranks and then the program follow it.
function(ferry_mpi_launcher kind variable)
    if(kind STREQUAL openmpi AND FERRY_openmpi_LAUNCHER)
        execute_process(COMMAND ${FERRY_openmpi_LAUNCHER} --version OUTPUT_VARIABLE version)
        if(version MATCHES "\\) [1-4]\\.")
            set(loopback --mca btl self,vader --mca oob_tcp_if_include lo)
        else()
            set(loopback --mca btl self,sm) # its launcher refuses to keep to the loopback
        endif()
        set(command ${FERRY_openmpi_LAUNCHER} --allow-run-as-root --oversubscribe --mca pml ob1
            ${loopback} -np)
    elseif(kind STREQUAL mpich AND FERRY_mpich_LAUNCHER)
        set(command ${FERRY_mpich_LAUNCHER} -launcher fork -hosts 127.0.0.1 -iface lo
            -genv UCX_TLS self,sm -n)
    else()
        set(command ${MPIEXEC_EXECUTABLE} ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
    endif()
    set(${variable} ${command} PARENT_SCOPE)
endfunction()

# ferry_mpi_test_environment(TEST) is ferry_test_environment with a time limit. MPI's own leaks
# cannot be told from others, since it unloads the libraries that made them.
function(ferry_mpi_test_environment test)
    ferry_test_environment(${test})
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT
                 ASAN_OPTIONS=intercept_tls_get_addr=0:detect_leaks=0)
    set_property(TEST ${test} PROPERTY TIMEOUT 300)
endfunction()

# ferry_add_mpi_test(NAME KIND RANKS PROGRAM [ARGUMENT...]) registers NAME-KIND-RANKS, which runs a
# program of ferry_add_mpi_program.
function(ferry_add_mpi_test name kind ranks program)
    ferry_mpi_launcher(${kind} launcher)
    add_test(NAME ${name}-${kind}-${ranks}
             COMMAND ${launcher} ${ranks} $<TARGET_FILE:${program}-${kind}> ${ARGN})
    ferry_mpi_test_environment(${name}-${kind}-${ranks})
endfunction()
