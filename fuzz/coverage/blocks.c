#include "fuzz/coverage/blocks.h"

#include "oracle/process/files.h"
#include "oracle/support/map.h"

#include <Zydis/Zydis.h>
#include <elf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Each rebuild of a compiler adds a file of some megabytes.
enum { MOST_CACHED = 16 };

typedef struct {
  const uint8_t *bytes;
  size_t size;
} Image;

static bool holds(Image image, uint64_t offset, uint64_t size) {
  return offset <= image.size && size <= image.size - offset;
}

static const Elf64_Shdr *find_section(Image image, const char *name) {
  const Elf64_Ehdr *header = (const void *)image.bytes;
  if (!holds(image, 0, sizeof *header) || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
      header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != EM_X86_64 ||
      !holds(image, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr)) ||
      header->e_shstrndx >= header->e_shnum)
    return NULL;
  const Elf64_Shdr *sections = (const void *)(image.bytes + header->e_shoff);
  for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
    uint64_t spelling = sections[header->e_shstrndx].sh_offset + section->sh_name;
    if (holds(image, spelling, strlen(name) + 1) &&
        memcmp(image.bytes + spelling, name, strlen(name) + 1) == 0)
      return holds(image, section->sh_offset, section->sh_size) ? section : NULL;
  }
  return NULL;
}

// A block starts at the target of a branch, and after one. The latter takes in the cases of jump
// tables. A breakpoint inside an instruction would change it, so a target there is left out.
static Numbers disassemble(Arena *arena, const uint8_t *text, uint32_t size) {
  enum { IS_INSTRUCTION = 1, IS_START = 2 };
  Arena scratch = {0};
  uint8_t *marks = arena_alloc(&scratch, size);
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
  bool follows_branch = true;
  for (uint32_t at = 0; at < size;) {
    ZydisDecodedInstruction instr;
    if (!ZYAN_SUCCESS(
            ZydisDecoderDecodeInstruction(&decoder, NULL, text + at, size - at, &instr))) {
      at++;
      continue;
    }
    ZydisMnemonic name = instr.mnemonic;
    if (name != ZYDIS_MNEMONIC_INT3)
      marks[at] |= IS_INSTRUCTION;
    if (name != ZYDIS_MNEMONIC_INT3 && name != ZYDIS_MNEMONIC_NOP) {
      marks[at] |= follows_branch ? IS_START : 0;
      follows_branch = name == ZYDIS_MNEMONIC_RET;
    }
    at += instr.length;
    if (name < ZYDIS_MNEMONIC_JB || name > ZYDIS_MNEMONIC_JZ)
      continue;
    follows_branch = true;
    uint64_t target = at + instr.raw.imm[0].value.u;
    if (instr.raw.imm[0].is_relative && target < size)
      marks[target] |= IS_START;
  }
  Numbers starts = {0};
  for (uint32_t at = 0; at < size; at++)
    if (marks[at] == (IS_INSTRUCTION | IS_START))
      LIST_PUSH(&scratch, starts, at);
  LIST_UNSHARE(arena, starts);
  arena_free(&scratch);
  return starts;
}

// NULL if there is none.
static const char *cache_folder(Arena *arena) {
  const char *root = getenv("XDG_CACHE_HOME");
  const char *home = getenv("HOME");
  const char *folder = root && *root ? arena_format(arena, "%s/foldcheck/blocks", root)
                       : home        ? arena_format(arena, "%s/.cache/foldcheck/blocks", home)
                                     : NULL;
  return folder && folder_make(arena, folder) ? folder : NULL;
}

// The file is the starts, and then their hash. Its seed changes with the way that they are found.
static uint32_t checksum(const Code *code, const uint32_t *starts, uint32_t count) {
  enum { VERSION = 1 };
  return (uint32_t)hash_bytes(starts, count * sizeof *starts, code->build + VERSION);
}

static bool load_starts(Arena *arena, const char *path, Code *code) {
  size_t size = 0;
  uint32_t *words = (void *)file_read(arena, path, &size);
  uint32_t count = (uint32_t)(size / sizeof *words) - 1;
  if (!words || size < sizeof *words || words[count] != checksum(code, words, count))
    return false;
  code->starts = (Numbers){words, count, count};
  utimensat(AT_FDCWD, path, NULL, 0);
  return true;
}

static void forget_oldest(Arena *arena, const char *folder) {
  Strings paths = folder_entries(arena, folder);
  const char *oldest = NULL;
  time_t earliest = 0;
  LIST_EACH (path, paths) {
    struct stat status;
    if (stat(*path, &status) == 0 && (!oldest || status.st_mtime < earliest)) {
      oldest = *path;
      earliest = status.st_mtime;
    }
  }
  if (oldest && paths.count >= MOST_CACHED)
    unlink(oldest);
}

static void store_starts(const char *folder, const char *path, const Code *code) {
  Arena arena = {0};
  forget_oldest(&arena, folder);
  Numbers words = code->starts;
  LIST_PUSH(&arena, words, checksum(code, words.items, words.count));
  const char *partial = arena_format(&arena, "%s.%d", path, getpid());
  if (!file_write(partial, words.items, words.count * sizeof *words.items, false) ||
      rename(partial, path) != 0)
    unlink(partial);
  arena_free(&arena);
}

static bool read_image(Arena *arena, Image image, Code *code) {
  const Elf64_Shdr *text = find_section(image, ".text");
  const Elf64_Shdr *id = find_section(image, ".note.gnu.build-id");
  if (!text || text->sh_size > INT32_MAX)
    return false;
  id = id ? id : text;
  *code = (Code){text->sh_addr, (uint32_t)text->sh_size,
                 hash_bytes(image.bytes + id->sh_offset, id->sh_size, text->sh_size)};
  const char *folder = cache_folder(arena);
  const char *path = folder ? arena_format(arena, "%s/%016" PRIx64, folder, code->build) : NULL;
  if (path && load_starts(arena, path, code))
    return true;
  code->starts = disassemble(arena, image.bytes + text->sh_offset, code->size);
  if (path)
    store_starts(folder, path, code);
  return true;
}

bool code_read(Arena *arena, const char *path, Code *code) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED)
    return false;
  bool is_read = read_image(arena, (Image){bytes, size}, code);
  munmap(bytes, size);
  return is_read;
}
