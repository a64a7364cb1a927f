// Whole files and folders. A function that fails leaves the cause in errno.
#ifndef FOLDCHECK_PROCESS_FILES_H
#define FOLDCHECK_PROCESS_FILES_H

#include "oracle/check/check.h"

// Adds a terminator. Returns NULL on failure, with EFBIG past LIMIT_FILE_BYTES. `-` is standard
// input.
char *file_read(Arena *arena, const char *path, size_t *size);
// If `durable`, it succeeds only once the bytes are on the disk.
bool file_write(const char *path, const void *bytes, size_t size, bool durable);

bool is_folder(const char *path);
// Makes the folder, and any above it, unless they are there.
bool folder_make(Arena *arena, const char *path);
// The paths of its entries in order of name, less the hidden ones; none on failure.
Strings folder_entries(Arena *arena, const char *path);
// Removes a folder of plain files.
void folder_remove(Arena *arena, const char *path);

#endif
