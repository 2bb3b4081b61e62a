- file: Wolf.ts
  why: >-
    A Wolf's tactics, colour and character are free, so a mutant that still gives legal answers is a
    legal Wolf. How well it plays is for the strength tiers to grade.
