// What the process layer asks of Linux.
#ifndef FOLDCHECK_PROCESS_SYSTEM_H
#define FOLDCHECK_PROCESS_SYSTEM_H

#include "oracle/support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// Ends the process with status 2 and errno's message unless `succeeded`. For calls that fail only
// when the machine is out of processes, descriptors or memory.
void system_require(bool succeeded, const char *action);
bool write_all(int descriptor, const void *bytes, size_t size);

// The cores that this process may run on.
uint32_t core_count(void);
// Resident memory, of one process or of a whole process group; 0 if there is none.
uint64_t process_megabytes(pid_t process);
uint64_t group_megabytes(pid_t group);

// Such as "died of SIGSEGV".
const char *death_by_signal(Arena *arena, int signal);

#endif
