// reach CMD START END PROGRAMS [OBJECT...]
// Counts the blocks of libLLVM between two addresses that CMD reaches on the programs in a folder,
// packed or as text. It then lists the functions there with the most blocks not reached. The
// library is stripped, so they are found by the code that they have in the object files.
#include "fuzz/coverage/discover.h"
#include "fuzz/mutate/pack.h"
#include "oracle/process/files.h"

#include <elf.h>
#include <err.h>
#include <stdlib.h>

enum { PROGRAMS_PER_TRACE = 2048, FILES_PER_TRACE = 16, FUNCTIONS_LISTED = 40, SMALLEST = 48 };

typedef struct {
  const char *name;
  uint32_t blocks, missed;
} Routine;

typedef struct {
  Arena *arena;
  const Coverage *coverage;
  uint32_t start; // the place of the first address
  const uint8_t *code;
  size_t size;
  Blocks all, missed;
  LIST(Routine) routines;
} Reach;

static void strike_out(Reach *reach, Blocks reached) {
  uint32_t kept = 0;
  LIST_EACH (block, reach->missed)
    if (!numbers_hold(reached, *block))
      reach->missed.items[kept++] = *block;
  reach->missed.count = kept;
}

static void trace_folder(Reach *reach, const Tool *tool, const char *folder) {
  Strings paths = folder_entries(reach->arena, folder);
  Arena arena = {0};
  for (uint32_t next = 0; next < paths.count; arena_reset(&arena)) {
    LIST(Module *) programs = {0};
    Strings texts = {0};
    while (next < paths.count && programs.count < PROGRAMS_PER_TRACE &&
           texts.count < FILES_PER_TRACE) {
      size_t size = 0;
      const char *bytes = file_read(&arena, paths.items[next++], &size);
      Module *program = bytes ? unpack_program(&arena, (const uint8_t *)bytes, size) : NULL;
      if (program)
        LIST_PUSH(&arena, programs, program);
      else if (bytes)
        LIST_PUSH(&arena, texts, bytes);
    }
    strike_out(reach, blocks_reached(&arena, reach->coverage, tool, reach->missed, programs.items,
                                     programs.count));
    Footprint *reached =
        coverage_trace(&arena, reach->coverage, tool, reach->missed, texts, TRACE_FIRST);
    for (uint32_t i = 0; reached && i < texts.count; i++)
      strike_out(reach, reached[i].blocks);
  }
  arena_free(&arena);
}

static uint32_t count_within(const Reach *reach, Blocks blocks, size_t offset, size_t size) {
  uint32_t count = 0;
  LIST_EACH (block, blocks)
    count += reach->coverage->places.items[*block] - reach->start - offset < size;
  return count;
}

static void find_routine(Reach *reach, const char *name, const uint8_t *code, const bool *is_open,
                         size_t size) {
  for (size_t offset = 0; offset + size <= reach->size; offset += 16) {
    size_t i = 0;
    while (i < size && (is_open[i] || reach->code[offset + i] == code[i]))
      i++;
    if (i < size)
      continue;
    LIST_EACH (routine, reach->routines)
      if (strcmp(routine->name, name) == 0)
        return;
    LIST_PUSH(reach->arena, reach->routines,
              (Routine){name, count_within(reach, reach->all, offset, size),
                        count_within(reach, reach->missed, offset, size)});
    return;
  }
}

// Each function has a section. The linker fills in its relocations, and may change their opcodes.
static void find_routines(Reach *reach, const char *path) {
  static const char prefix[] = ".rela.text.";
  const uint8_t *bytes = (const uint8_t *)file_read(reach->arena, path, &(size_t){0});
  if (!bytes || memcmp(bytes, ELFMAG, SELFMAG) != 0)
    errx(2, "%s is no object file", path);
  const Elf64_Ehdr *header = (const void *)bytes;
  const Elf64_Shdr *sections = (const void *)(bytes + header->e_shoff);
  for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
    const char *name =
        (const char *)bytes + sections[header->e_shstrndx].sh_offset + section->sh_name;
    if (strncmp(name, prefix, strlen(prefix)) != 0 || sections[section->sh_info].sh_size < SMALLEST)
      continue;
    const Elf64_Shdr *text = &sections[section->sh_info];
    bool *is_open = ARENA_ARRAY(reach->arena, bool, text->sh_size + 8) + 4;
    const Elf64_Rela *relocations = (const void *)(bytes + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++)
      memset(is_open + relocations[i].r_offset - 3, true, 7);
    find_routine(reach, name + strlen(prefix), bytes + text->sh_offset, is_open, text->sh_size);
  }
}

static int compare_routines(const void *a, const void *b) {
  return (int)((const Routine *)b)->missed - (int)((const Routine *)a)->missed;
}

static void choose_blocks(Reach *reach, uint64_t address) {
  const Coverage *coverage = reach->coverage;
  uint32_t file = 0;
  for (; file < coverage->files.count && !strstr(coverage->files.items[file], "libLLVM"); file++)
    reach->start += coverage->stretches.items[file].size;
  if (file == coverage->files.count)
    errx(2, "the command loads no libLLVM");
  Stretch stretch = coverage->stretches.items[file];
  size_t size = 0;
  const uint8_t *bytes = (void *)file_read(reach->arena, coverage->files.items[file], &size);
  if (!bytes || address < stretch.address || address + reach->size > stretch.address + stretch.size)
    errx(2, "the addresses are not in the code of %s", coverage->files.items[file]);
  const Elf64_Phdr *segment = (const void *)(bytes + ((const Elf64_Ehdr *)bytes)->e_phoff);
  while (segment->p_type != PT_LOAD || address - segment->p_vaddr >= segment->p_filesz)
    segment++;
  reach->code = bytes + segment->p_offset + (address - segment->p_vaddr);
  reach->start += (uint32_t)(address - stretch.address);
  for (uint32_t block = 0; block < coverage->places.count; block++)
    if (coverage->places.items[block] - reach->start < reach->size)
      LIST_PUSH(reach->arena, reach->all, block);
  reach->missed = reach->all;
  LIST_UNSHARE(reach->arena, reach->missed);
}

int main(int count, char **words) {
  if (count < 5)
    errx(2, "usage: reach CMD START END PROGRAMS [OBJECT...]");
  Arena arena = {0};
  Tool tool = {words[1], {60, 4096}};
  const char *why_not = NULL;
  Reach reach = {&arena, coverage_open(&arena, &tool, LANGUAGE_LLVM, &why_not)};
  if (!reach.coverage)
    errx(2, "%s", why_not);
  uint64_t address = strtoull(words[2], NULL, 0);
  reach.size = strtoull(words[3], NULL, 0) - address;
  choose_blocks(&reach, address);
  trace_folder(&reach, &tool, words[4]);
  uint32_t reached = reach.all.count - reach.missed.count;
  printf("%u of %u blocks, %.1f%%\n", reached, reach.all.count, 100.0 * reached / reach.all.count);
  for (int i = 5; i < count; i++)
    find_routines(&reach, words[i]);
  if (reach.routines.count)
    qsort(reach.routines.items, reach.routines.count, sizeof(Routine), compare_routines);
  for (uint32_t i = 0; i < MIN(reach.routines.count, FUNCTIONS_LISTED); i++)
    printf("%5u of %5u not reached in %s\n", reach.routines.items[i].missed,
           reach.routines.items[i].blocks, reach.routines.items[i].name);
  arena_free(&arena);
  return 0;
}
