#include "oracle/process/files.h"

#include "oracle/process/system.h"
#include "oracle/support/limits.h"
#include "oracle/support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Returns 0, or the error.
static int copy_stream(int descriptor, FILE *out) {
  struct stat status;
  if (fstat(descriptor, &status) == 0 && status.st_size > LIMIT_FILE_BYTES)
    return EFBIG;
  char bytes[64 << 10];
  for (size_t total = 0; total <= LIMIT_FILE_BYTES;) {
    ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size <= 0)
      return size ? errno : 0;
    total += fwrite(bytes, 1, (size_t)size, out);
  }
  return EFBIG;
}

char *file_read(Arena *arena, const char *path, size_t *size) {
  int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return NULL;
  Text text;
  int error = copy_stream(file, text_begin(&text));
  close(file);
  if (error)
    fseek(text.stream, 0, SEEK_SET);
  char *bytes = text_finish(&text, arena);
  *size = text.size;
  errno = error;
  return error ? NULL : bytes;
}

bool file_write(const char *path, const void *bytes, size_t size, bool durable) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0)
    return false;
  bool written = write_all(file, bytes, size) && (!durable || fsync(file) == 0);
  return close(file) == 0 && written;
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(Arena *arena, const char *path) {
  for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
    mkdir(arena_text(arena, path, (size_t)(slash - path)), 0777);
  return mkdir(path, 0777) == 0 || (errno == EEXIST && is_folder(path));
}

Strings folder_entries(Arena *arena, const char *path) {
  Strings paths = {0};
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, NULL, alphasort);
  const char *slash = *path && strchr(path, '\0')[-1] == '/' ? "" : "/";
  for (int i = 0; i < count; i++) {
    if (entries[i]->d_name[0] != '.')
      LIST_PUSH(arena, paths, arena_format(arena, "%s%s%s", path, slash, entries[i]->d_name));
    free(entries[i]);
  }
  free(entries);
  return paths;
}

void folder_remove(Arena *arena, const char *path) {
  Strings files = folder_entries(arena, path);
  LIST_EACH (file, files)
    unlink(*file);
  rmdir(path);
}
