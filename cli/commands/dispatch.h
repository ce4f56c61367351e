/* The ferry command. */
#ifndef CLI_COMMANDS_DISPATCH_H
#define CLI_COMMANDS_DISPATCH_H

/* Returns the exit status. */
int run_command(int argc, char **argv);

/* The same for a program that is one workload's command. */
int run_workload(const char *name, int argc, char **argv);

#endif
