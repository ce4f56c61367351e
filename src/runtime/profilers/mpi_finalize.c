#include "runtime/profilers/mpi_finalize.h"

#include "backends/loader/library.h"

#include <dlfcn.h>
#include <stdint.h>

/* A communicator is an int or a pointer, and one register passes either. */
typedef uintptr_t communicator;

typedef int copier(communicator of, int keyval, void *state, void *value, void *copy, int *flag);
typedef int deleter(communicator of, int keyval, void *value, void *state);

enum { MPICH_COMM_SELF = 0x44000001 };

static struct {
    int (*initialized)(int *flag);
    int (*finalized)(int *flag);
    int (*is_thread_main)(int *flag);
    int (*create_keyval)(copier *copy, deleter *erase, int *keyval, void *state);
    int (*set_attr)(communicator of, int keyval, void *value);
    communicator self;
} mpi;

static void (*at_the_end)(void);

bool ferry_find_mpi_of(void *library)
{
    static const ferry_symbol symbols[] = {
        {"MPI_Initialized", &mpi.initialized},       {"MPI_Finalized", &mpi.finalized},
        {"MPI_Is_thread_main", &mpi.is_thread_main}, {"MPI_Comm_create_keyval", &mpi.create_keyval},
        {"MPI_Comm_set_attr", &mpi.set_attr},        {NULL, NULL}};
    /* The program's own copy of Open MPI's object is the one in use, so the search is global. */
    if (dlsym(library, "ompi_mpi_comm_self"))
        mpi.self = (communicator)dlsym(RTLD_DEFAULT, "ompi_mpi_comm_self");
    else if (dlsym(library, "MPIR_Dup_fn"))
        mpi.self = MPICH_COMM_SELF;
    return mpi.self && ferry_find_symbols("MPI", library, symbols) == FERRY_OK;
}

static bool holds(int (*question)(int *flag))
{
    int flag = 0;
    return question(&flag) == 0 && flag;
}

/* MPI_Finalize starts by deleting the attributes of MPI_COMM_SELF. */
static int on_deletion(communicator of, int keyval, void *value, void *state)
{
    (void)of, (void)keyval, (void)value, (void)state;
    at_the_end();
    return 0;
}

/* Duplicates of MPI_COMM_SELF must not get the attribute. */
static int decline_copy(communicator of, int keyval, void *state, void *value, void *copy,
                        int *flag)
{
    (void)of, (void)keyval, (void)state, (void)value, (void)copy;
    *flag = 0;
    return 0;
}

bool ferry_call_as_mpi_ends(void (*last_words)(void))
{
    if (!holds(mpi.initialized) || holds(mpi.finalized) || !holds(mpi.is_thread_main))
        return false;
    int keyval;
    at_the_end = last_words;
    return mpi.create_keyval(decline_copy, on_deletion, &keyval, NULL) == 0 &&
           mpi.set_attr(mpi.self, keyval, NULL) == 0;
}
