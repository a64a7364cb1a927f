#include "oracle/ir/layout.h"

#include "oracle/support/list.h"
#include "oracle/support/map.h"

#include <stdlib.h>

// One part of the string, such as `i64:64` or `p1:32:32`.
typedef struct {
  char letter;
  uint32_t key;                    // a width, or a pointer's address space
  uint32_t align, preferred_align; // in bytes
  uint32_t width, index_width;
} Rule;

struct Layout {
  bool big_endian;
  uint32_t function_align; // in bytes
  bool functions_align_pointers;
  LIST(Rule) rules; // a later rule overrides an earlier one
  LIST(uint32_t) non_integral;
};

static const char default_layout[] =
    "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-v64:64-v128:128-a:8:64";

// Reads the number at `*cursor`, or 0 if there is none, and moves past it and any colon.
static uint32_t next_field(const char **cursor) {
  char *end = (char *)*cursor;
  uint32_t value = *end >= '0' && *end <= '9' ? (uint32_t)strtoul(*cursor, &end, 10) : 0;
  *cursor = end + (*end == ':');
  return value;
}

static Rule parse_rule(const char *part) {
  Rule rule = {.letter = *part++};
  rule.key = next_field(&part);
  if (rule.letter == 'p')
    rule.width = next_field(&part);
  uint32_t align_bits = next_field(&part);
  rule.align = MAX(align_bits / 8, 1);
  uint32_t preferred_bits = next_field(&part);
  rule.preferred_align = MAX(preferred_bits / 8, rule.align);
  uint32_t index_width = next_field(&part);
  rule.index_width = index_width ? index_width : rule.width;
  return rule;
}

static void parse_part(Arena *arena, Layout *layout, const char *part) {
  if (*part == 'e' || *part == 'E') {
    layout->big_endian = *part == 'E';
  } else if (!strncmp(part, "ni:", 3)) {
    part += 3;
    for (uint32_t space; (space = next_field(&part));)
      LIST_PUSH(arena, layout->non_integral, space);
  } else if (*part == 'F' && part[1]) {
    layout->functions_align_pointers = part[1] == 'n';
    part += 2;
    layout->function_align = next_field(&part) / 8;
  } else if (strchr("pifva", *part)) {
    Rule rule = parse_rule(part);
    if (rule.letter != 'p' || rule.width)
      LIST_PUSH(arena, layout->rules, rule);
  }
}

static void parse(Arena *arena, Layout *layout, const char *text) {
  while (*text) {
    parse_part(arena, layout, text);
    text += strcspn(text, "-");
    text += *text == '-';
  }
}

const Layout *layout_of(const char *data_layout) {
  static Arena arena;
  static Map known;
  const char *text = data_layout && *data_layout ? data_layout : "e";
  Layout *layout = map_get_name(&known, text);
  if (!layout) {
    layout = ARENA_NEW(&arena, Layout);
    parse(&arena, layout, default_layout);
    parse(&arena, layout, text);
    map_put_name(&arena, &known, text, layout);
  }
  return layout;
}

static const Rule *find_rule(const Layout *layout, char letter, uint64_t key) {
  const Rule *found = NULL;
  LIST_EACH (rule, layout->rules)
    if (rule->letter == letter && rule->key == key)
      found = rule;
  return found;
}

static const Rule *pointer_rule(const Layout *layout, uint32_t address_space) {
  const Rule *rule = find_rule(layout, 'p', address_space);
  return rule ? rule : find_rule(layout, 'p', 0);
}

bool layout_is_big_endian(const Layout *layout) { return layout->big_endian; }

uint32_t layout_pointer_width(const Layout *layout, uint32_t address_space) {
  return pointer_rule(layout, address_space)->width;
}

uint32_t layout_index_width(const Layout *layout, uint32_t address_space) {
  return pointer_rule(layout, address_space)->index_width;
}

bool layout_is_integral(const Layout *layout, uint32_t address_space) {
  LIST_EACH (space, layout->non_integral)
    if (*space == address_space)
      return false;
  return true;
}

uint64_t layout_function_align(const Layout *layout, uint64_t stated) {
  return MAX(layout->function_align, layout->functions_align_pointers ? stated : 0);
}

static uint64_t saturating_add(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

static uint64_t saturating_multiply(uint64_t a, uint64_t b) {
  return a && b > UINT64_MAX / a ? UINT64_MAX : a * b;
}

static uint64_t round_up(uint64_t size, uint64_t align) {
  return saturating_add(size, (align - size % align) % align);
}

uint64_t layout_bit_size(const Layout *layout, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return layout_pointer_width(layout, type->address_space);
  case TYPE_INDEX:
    return layout_index_width(layout, 0);
  case TYPE_VECTOR:
    return saturating_multiply(type->count, layout_bit_size(layout, type->element));
  default:
    return type->width;
  }
}

uint64_t layout_member_offset(const Layout *layout, const Type *aggregate, uint64_t index) {
  if (aggregate->kind != TYPE_STRUCT)
    return saturating_multiply(index, layout_size(layout, aggregate->element));
  uint64_t offset = 0;
  for (uint64_t i = 0; i <= index && i < aggregate->count; i++) {
    if (!aggregate->packed)
      offset = round_up(offset, layout_align(layout, aggregate->members[i]));
    if (i < index)
      offset = saturating_add(offset, layout_size(layout, aggregate->members[i]));
  }
  return offset;
}

static uint64_t widest_member_align(const Layout *layout, const Type *type) {
  uint64_t align = 1;
  for (uint64_t i = 0; !type->packed && i < type->count; i++) {
    uint64_t member_align = layout_align(layout, type->members[i]);
    align = MAX(align, member_align);
  }
  return align;
}

uint64_t layout_store_size(const Layout *layout, const Type *type) {
  if (type->kind == TYPE_ARRAY)
    return layout_member_offset(layout, type, type->count);
  if (type->kind == TYPE_STRUCT)
    return round_up(layout_member_offset(layout, type, type->count),
                    widest_member_align(layout, type));
  return round_up(layout_bit_size(layout, type), 8) / 8;
}

uint64_t layout_size(const Layout *layout, const Type *type) {
  return round_up(layout_store_size(layout, type), layout_align(layout, type));
}

// That of the next integer with a rule, else of the widest.
static const Rule *integer_rule(const Layout *layout, uint64_t width) {
  uint32_t next = UINT32_MAX;
  uint32_t widest = 0;
  LIST_EACH (rule, layout->rules)
    if (rule->letter == 'i') {
      widest = MAX(widest, rule->key);
      next = rule->key >= width ? MIN(next, rule->key) : next;
    }
  return find_rule(layout, 'i', MIN(next, widest));
}

static const Rule *rule_of_type(const Layout *layout, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return pointer_rule(layout, type->address_space);
  case TYPE_INT:
  case TYPE_INDEX:
    return integer_rule(layout, layout_bit_size(layout, type));
  case TYPE_FLOAT:
    return find_rule(layout, 'f', type->width);
  case TYPE_VECTOR:
    return find_rule(layout, 'v', layout_bit_size(layout, type));
  default:
    return find_rule(layout, 'a', 0);
  }
}

// With no rule, the size rounded up to a power of two.
static uint64_t align_of(const Layout *layout, const Type *type, bool preferred) {
  if (type->kind == TYPE_ARRAY)
    return align_of(layout, type->element, preferred);
  const Rule *rule = rule_of_type(layout, type);
  uint64_t align = !rule ? 1 : preferred ? rule->preferred_align : rule->align;
  while (!rule && align < layout_store_size(layout, type))
    align *= 2;
  if (type->kind != TYPE_STRUCT)
    return align;
  uint64_t members = widest_member_align(layout, type);
  return type->packed && !preferred ? 1 : MAX(members, align);
}

uint64_t layout_align(const Layout *layout, const Type *type) {
  return align_of(layout, type, false);
}

// LLVM's DataLayout::getPreferredAlign.
uint64_t layout_global_align(const Layout *layout, const Type *type) {
  uint64_t align = align_of(layout, type, true);
  return align < 16 && layout_store_size(layout, type) > 16 ? 16 : align;
}
