/-!
Describes a value of any type by reading its runtime objects, so that a world needs no `Hashable`.
Only native code can do that. The layouts are those of `lean.h`, and of GMP for big numbers.

An object is named by its address, and the caller keeps it alive.
-/

namespace GenLean.Serve.Shape

@[extern c inline "lean_ptr_tag((lean_object*)#1)"] opaque tag : USize → UInt8
@[extern c inline "lean_ctor_num_objs((lean_object*)#1)"] opaque pointers : USize → USize
@[extern c inline "lean_closure_num_fixed((lean_object*)#1)"] opaque captured : USize → USize
@[extern c inline "lean_object_data_byte_size((lean_object*)#1)"] opaque bytes : USize → USize
@[extern c inline "((size_t*)#1)[#2]"] opaque word : USize → USize → USize
@[extern c inline "((uint8_t*)#1)[#2]"] opaque byte : USize → USize → UInt8
@[extern c inline "((int*)#1)[3]"] opaque signedLimbs : USize → UInt32

/-- The kinds of object that differ in their layout. -/
inductive Kind | small | constructor | closure | array | raw | big | other

@[inline] def kind (o : USize) : Kind :=
  if o &&& 1 == 1 then .small else
    let t := tag o
    if t ≤ 243 then .constructor else if t == 245 then .closure else if t == 246 then .array
    else if t == 248 || t == 249 then .raw else if t == 250 then .big else .other

/-- A small number, which is stored in place of an address. -/
@[inline] def unboxed (o : USize) : UInt64 := (o.toUInt64.toInt64 >>> 1).toUInt64

@[inline] def limbs (o : USize) : USize := (signedLimbs o).toInt32.abs.toUInt32.toUSize

@[inline] def limb (o i : USize) : UInt64 := (word (word o 2) i).toUInt64

@[inline] def mix (h x : UInt64) : UInt64 :=
  let product := (h ^^^ x) * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019
  product ^^^ (product >>> 29)

/-- Folds over the numbers from `i` up to `stop`. -/
@[specialize] partial def over {α : Type} (i stop : USize) (acc : α) (f : α → USize → α) : α :=
  if i < stop then over (i + 1) stop (f acc i) f else acc

/-- The words of an object that point to others, from the first to before the second. -/
@[inline] def children (o : USize) : USize × USize :=
  match kind o with
  | .constructor => (1, 1 + pointers o)
  | .array => (3, 3 + word o 1)
  | .closure => (3, 3 + captured o)
  | _ => (0, 0)

/-- Folds over the bytes of a constructor's `Bool`s, enumerations and machine numbers. It leaves out
those that are 0, since one object's size may count the padding and an equal one's not. -/
@[inline] def eachByte {α : Type} (o : USize) (acc : α) (f : α → USize → UInt8 → α) : α :=
  over (8 + 8 * pointers o) (bytes o) acc fun acc i => if byte o i == 0 then acc else f acc i (byte o i)

/-- Hashes what an object holds apart from its children. -/
def hashOwn (h : UInt64) (o : USize) : UInt64 :=
  match kind o with
  | .small => mix h o.toUInt64
  | .constructor => eachByte o (mix h ((tag o).toUInt64 * 2)) fun h i b =>
      mix h (i.toUInt64 <<< 8 ||| b.toUInt64)
  | .closure | .array => mix h (word o 1).toUInt64
  | .raw => over (if tag o == 249 then 32 else 24) (bytes o) (mix h (bytes o).toUInt64)
      fun h i => mix h (byte o i).toUInt64
  | .big => over 0 (limbs o) (mix h (signedLimbs o).toUInt64) fun h i => mix h (limb o i)
  | .other => mix h o.toUInt64

/-- Hashes a whole value. The last child is a tail call, for the sake of long lists. -/
partial def hashAll (h : UInt64) (o : USize) : UInt64 :=
  let (first, stop) := children o
  let h := hashOwn h o
  if first == stop then h
  else hashAll (over first (stop - 1) h fun h i => hashAll h (word o i)) (word o (stop - 1))

/-- Whether an object is laid out as a list's `cons` is. -/
@[inline] def isCons (o : USize) : Bool := kind o matches .constructor && tag o == 1 && pointers o == 2

/-- The length of a list, or of any other chain through last fields. -/
partial def length (o : USize) (n : UInt64) : UInt64 :=
  if kind o matches .constructor && pointers o != 0 then length (word o (pointers o)) (n + 1) else n

/-- A number that grows with a counter or a stack. Past 2^20, only the count of digits matters. -/
def size (o : USize) : UInt64 :=
  match kind o with
  | .small => if (unboxed o).toInt64 < 0x100000 then unboxed o else 0x100000 + (unboxed o).log2
  | .big => 0x100000 + 64 * (limbs o - 1).toUInt64 + (limb o (limbs o - 1)).log2
  | .array | .raw => (word o 1).toUInt64
  | _ => length o 0

@[inline] def push32 (out : ByteArray) (x : UInt64) : ByteArray :=
  out.push x.toUInt8 |>.push (x >>> 8).toUInt8 |>.push (x >>> 16).toUInt8 |>.push (x >>> 24).toUInt8

@[inline] def push64 (out : ByteArray) (x : UInt64) : ByteArray := push32 (push32 out x) (x >>> 32)

/-- The name of a part. It has 32 bits, of which the lowest is free and the next is 1. -/
@[inline] def part (whole : UInt64) (i : USize) : UInt64 :=
  mix (mix 0 whole) i.toUInt64 &&& 0xfffffffc ||| 2

/-- Visits the fields of nested structures, and their `Bool`s and enumerations. -/
@[specialize] partial def eachField (object : ByteArray → UInt64 → USize → ByteArray)
    (scalar : ByteArray → UInt64 → UInt8 → ByteArray) (out : ByteArray) (name : UInt64)
    (o depth : USize) : ByteArray :=
  if depth < 16 && kind o matches .constructor && tag o == 0 then
    let out := over 1 (1 + pointers o) out fun out i =>
      eachField object scalar out (part name i) (word o i) (depth + 1)
    eachByte o out fun out i b => scalar out (part name i) b
  else object out name o

/-- Appends the name, hash and size of each field, and then a name of 0. -/
def fields (out : ByteArray) (o : USize) : ByteArray :=
  let put out name hash size := push32 (push64 (push32 out name) hash) size
  push32 (eachField (fun out name o => put out name (hashAll name o) (size o))
    (fun out name b => put out name (mix name b.toUInt64) b.toUInt64) out 2 o 0) 0

/-- Appends a name and a word, unless that is 0. -/
def leaf (out : ByteArray) (name value : UInt64) : ByteArray :=
  if value == 0 then out else push64 (push32 out name) value

/-- Appends each number in a value. An odd name marks 16 digits of a large one, such as a mask. -/
partial def leavesOf (out : ByteArray) (name : UInt64) (o : USize) : ByteArray :=
  match kind o with
  | .small =>
    if (unboxed o).toInt64 < 0x10000 then leaf out name (unboxed o)
    else leaf out (part name 0 + 1) (unboxed o)
  | .big => over 0 (limbs o) out fun out i => leaf out (part name i + 1) (limb o i)
  | .raw | .other => leaf out name (hashOwn 0 o)
  | _ =>
    if isCons o then items (leaf out name (length o 0)) name 1 o else
      let (first, stop) := children o
      let out := over first stop out fun out i => leavesOf out (part name i) (word o i)
      if kind o matches .constructor then
        eachByte o (leaf out name ((tag o).toUInt64 + 1)) fun out i b => leaf out (part name i) b.toUInt64
      else leaf out name (hashOwn 0 o)
where
  items (out : ByteArray) (name : UInt64) (i o : USize) : ByteArray :=
    if isCons o then items (leavesOf out (part name i) (word o 1)) name (i + 1) (word o 2)
    else leavesOf out (part name 0) o

/-- Appends the numbers in all fields but those `skipped`, and then a name of 0. -/
def leaves (skipped : Array UInt32) (out : ByteArray) (o : USize) : ByteArray :=
  let wanted (name : UInt64) := !skipped.contains name.toUInt32
  push32 (eachField (fun out name o => if wanted name then leavesOf out name o else out)
    (fun out name b => if wanted name then leaf out name b.toUInt64 else out) out 2 o 0) 0

/-- Has `describe` read a value. -/
@[noinline] unsafe def read {α : Type} (value : α) (describe : USize → ByteArray) :
    BaseIO ByteArray := do
  let out ← (ST.Prim.mkRef (describe (ptrAddrUnsafe value)) : BaseIO (IO.Ref ByteArray))
  Runtime.hold value
  out.swap .empty

/-- Whether this Lean lays out a big number as is assumed above. -/
unsafe def isAsAssumed : BaseIO Bool := do
  let out ← read (7 <<< 64 + 5 : Nat) fun o =>
    if System.Platform.numBits == 64 && limbs o == 2 then ⟨#[(limb o 0 + limb o 1).toUInt8]⟩ else .empty
  return out.data == #[12]

end GenLean.Serve.Shape
