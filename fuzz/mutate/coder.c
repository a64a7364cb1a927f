#include "fuzz/mutate/coder.h"

#include "oracle/support/limits.h"

// How a text or type begins. Larger numbers name those met before, in order.
enum { ABSENT, SPELLED_OUT, FIRST_KNOWN };

bool code_require(Coder *coder, bool condition) {
  if (coder->reading && !condition) {
    coder->failed = true;
    coder->input = coder->end;
  }
  return !coder->failed;
}

// LEB128.
uint64_t code_number(Coder *coder, uint64_t number, uint64_t most) {
  if (!coder->reading) {
    uint64_t rest = number;
    for (; rest > 127; rest >>= 7)
      LIST_PUSH(coder->arena, coder->output, (uint8_t)(rest | 128));
    LIST_PUSH(coder->arena, coder->output, (uint8_t)rest);
    return number;
  }
  number = 0;
  for (uint32_t shift = 0; code_require(coder, coder->input < coder->end && shift < 64);
       shift += 7) {
    uint8_t byte = *coder->input++;
    number |= (uint64_t)(byte & 127) << shift;
    if (byte < 128)
      break;
  }
  return code_require(coder, number <= most) ? number : 0;
}

// Zigzag, so that small negative numbers are short.
int64_t code_signed(Coder *coder, int64_t number) {
  uint64_t word = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
  word = code_number(coder, word, UINT64_MAX);
  return (int64_t)(word >> 1 ^ -(word & 1));
}

static bool has_room(Coder *coder, uint64_t count) {
  return !coder->reading || code_require(coder, count <= (uint64_t)(coder->end - coder->input));
}

uint32_t code_count(Coder *coder, uint64_t count) {
  count = code_number(coder, count, UINT32_MAX);
  return has_room(coder, count) ? (uint32_t)count : 0;
}

Bits code_bits(Coder *coder, Bits bits) {
  uint32_t width = (uint32_t)code_number(coder, bits.width, LIMIT_INTEGER_WIDTH);
  if (!code_require(coder, width))
    return (Bits){.width = 1};
  uint64_t *words = CODE_ROOM(coder, bits_words(&bits), bits_word_count(width));
  for (uint32_t i = 0; i < bits_word_count(width); i++)
    words[i] = code_number(coder, words[i], UINT64_MAX);
  return bits_from_words(coder->arena, width, words);
}

// Says whether the item is to be spelled out, and otherwise sets it.
static bool code_reference(Coder *coder, const Dictionary *dictionary, const void **item,
                           const void *key, size_t key_size) {
  const uint64_t *known = *item ? map_get(&dictionary->numbers, key, key_size) : NULL;
  uint64_t start = *item ? SPELLED_OUT : ABSENT;
  start = code_number(coder, known ? *known : start, FIRST_KNOWN + dictionary->items.count - 1);
  if (start >= FIRST_KNOWN)
    *item = dictionary->items.items[start - FIRST_KNOWN];
  return start == SPELLED_OUT;
}

static void remember(Coder *coder, Dictionary *dictionary, const void *item, const void *key,
                     size_t key_size) {
  uint64_t number = FIRST_KNOWN + dictionary->items.count;
  LIST_PUSH(coder->arena, dictionary->items, item);
  if (!coder->reading)
    map_put(coder->arena, &dictionary->numbers, key, key_size,
            ARENA_COPY(coder->arena, &number, 1));
}

const char *code_text(Coder *coder, const char *text) {
  const void *known = coder->reading ? NULL : text;
  size_t length = known ? strlen(text) : 0;
  if (!code_reference(coder, &coder->texts, &known, text, length))
    return known;
  length = code_count(coder, length);
  if (coder->reading) {
    text = arena_text(coder->arena, (const char *)coder->input, length);
    coder->input += length;
  } else {
    for (size_t i = 0; i < length; i++)
      LIST_PUSH(coder->arena, coder->output, (uint8_t)text[i]);
  }
  remember(coder, &coder->texts, text, text, length);
  return text;
}

// An array that may be absent.
static const int64_t *code_integers(Coder *coder, const int64_t *integers, uint64_t count) {
  if (!code_number(coder, integers != NULL, 1) || !has_room(coder, count))
    return NULL;
  int64_t *coded = CODE_ROOM(coder, integers, count);
  for (uint64_t i = 0; i < count; i++)
    coded[i] = code_signed(coder, coded[i]);
  return coded;
}

static void code_type_parts(Coder *coder, Type *shape) {
  CODE_NUMBER(coder, shape->scalable, 1);
  CODE_NUMBER(coder, shape->packed, 1);
  CODE_NUMBER(coder, shape->variadic, 1);
  CODE_NUMBER(coder, shape->count, UINT64_MAX);
  shape->element = code_type(coder, shape->element);
  shape->name = code_text(coder, shape->name);
  if (type_is_shaped(shape)) {
    shape->sizes = code_integers(coder, shape->sizes, shape->count);
    shape->strides = code_integers(coder, shape->strides, shape->count);
    shape->offset = code_signed(coder, shape->offset);
    code_require(coder, shape->sizes || !shape->count);
  }
  if (shape->kind != TYPE_STRUCT && shape->kind != TYPE_FUNCTION) {
    code_require(coder, shape->element || shape->kind == TYPE_POINTER);
  } else if (has_room(coder, shape->count)) {
    const Type **members = CODE_ROOM(coder, shape->members, shape->count);
    for (uint64_t i = 0; i < shape->count; i++)
      code_require(coder, (members[i] = code_type(coder, members[i])));
    shape->members = members;
  }
}

const Type *code_type(Coder *coder, const Type *type) {
  const void *known = coder->reading ? NULL : type;
  uintptr_t key = (uintptr_t)type;
  if (!code_reference(coder, &coder->types, &known, &key, sizeof key))
    return known;
  Type shape = known ? *type : (Type){0};
  code_require(coder, ++coder->depth <= LIMIT_NESTING);
  CODE_NUMBER(coder, shape.kind, TYPE_TENSOR);
  CODE_NUMBER(coder, shape.family, FAMILY_CIR);
  CODE_NUMBER(coder, shape.width, LIMIT_INTEGER_WIDTH);
  CODE_NUMBER(coder, shape.sign, UNSIGNED);
  CODE_NUMBER(coder, shape.format, FLOAT_FORMAT_COUNT - 1);
  CODE_NUMBER(coder, shape.address_space, UINT32_MAX);
  if (shape.kind >= TYPE_POINTER)
    code_type_parts(coder, &shape);
  else if (shape.kind == TYPE_VOID && shape.family == FAMILY_BUILTIN)
    shape.name = code_text(coder, shape.name); // of a type with no semantics
  coder->depth--;
  if (!code_require(coder, (shape.width != 0) == (shape.kind && shape.kind < TYPE_POINTER)))
    return NULL;
  type = known ? type : type_intern(shape);
  remember(coder, &coder->types, type, &key, sizeof key);
  return type;
}

static void code_members(Coder *coder, Constant *constant) {
  const Type *type = constant->type;
  constant->count = code_count(coder, constant->count);
  if (!code_require(coder, type_is_composite(type) && constant->count <= type->count &&
                               (constant->kind != CONSTANT_SPLAT || constant->count == 1)))
    return;
  const Constant **members = CODE_ROOM(coder, constant->members, constant->count);
  for (uint32_t i = 0; i < constant->count; i++) {
    members[i] = code_constant(coder, members[i]);
    code_require(coder, members[i] && members[i]->type == type_member(type, i));
  }
  constant->members = members;
}

static void code_address(Coder *coder, Constant *constant) {
  code_require(coder, (constant->symbol = code_text(coder, constant->symbol)));
  constant->offset = code_signed(coder, constant->offset);
  CODE_NUMBER(coder, constant->inbounds, 1);
  constant->count = code_count(coder, constant->count);
  constant->path = code_integers(coder, constant->path, constant->count);
  code_require(coder, constant->path || !constant->count);
}

const Constant *code_constant(Coder *coder, const Constant *constant) {
  Constant coded = constant && !coder->reading ? *constant : (Constant){0};
  coded.type = code_type(coder, coded.type);
  if (!coded.type)
    return NULL;
  code_require(coder, ++coder->depth <= LIMIT_NESTING);
  CODE_NUMBER(coder, coded.kind, CONSTANT_UNKNOWN);
  coded.spelling = code_text(coder, coded.spelling);
  if (coded.kind == CONSTANT_BITS) {
    coded.bits = code_bits(coder, coded.bits);
    code_require(coder, coded.bits.width == coded.type->width || coded.type->kind == TYPE_POINTER);
  } else if (coded.kind == CONSTANT_COMPOSITE || coded.kind == CONSTANT_SPLAT) {
    code_members(coder, &coded);
  } else if (coded.kind == CONSTANT_ADDRESS || coded.kind == CONSTANT_UNKNOWN) {
    code_address(coder, &coded);
  }
  coder->depth--;
  return coder->failed ? NULL : ARENA_COPY(coder->arena, &coded, 1);
}

const char *code_name(Coder *coder, const char *name) {
  name = code_text(coder, name);
  return code_require(coder, name) && name ? name : "";
}

static const TypeNode *code_type_node(Coder *coder, const TypeNode *type) {
  const void *item = type;
  if (!code_reference(coder, &coder->type_nodes, &item, &type, sizeof item))
    return item;
  if (!code_require(coder, ++coder->depth <= LIMIT_NESTING + 1))
    return NULL;
  TypeNode shape = type ? *type : (TypeNode){0};
  shape.name = code_name(coder, shape.name);
  shape.count = code_count(coder, shape.count);
  TypeMember *members = CODE_ROOM(coder, shape.members, shape.count);
  for (uint64_t i = 0; i < shape.count; i++) {
    code_require(coder, (members[i].type = code_type_node(coder, members[i].type)));
    CODE_NUMBER(coder, members[i].offset, UINT64_MAX);
  }
  coder->depth--;
  if (coder->failed)
    return NULL;
  shape.members = members;
  type = type_node_intern(shape);
  remember(coder, &coder->type_nodes, type, &type, sizeof item);
  return type;
}

const TypeTag *code_tag(Coder *coder, const TypeTag *tag) {
  TypeTag shape = tag ? *tag : (TypeTag){0};
  shape.base = code_type_node(coder, shape.base);
  if (!shape.base)
    return NULL;
  shape.access = code_type_node(coder, shape.access);
  CODE_NUMBER(coder, shape.offset, UINT64_MAX);
  return code_require(coder, shape.access) ? type_tag_intern(shape) : NULL;
}
