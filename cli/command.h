/* The ferry command. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

/* Returns the exit status. */
int run_command(int argc, char **argv);

#endif
