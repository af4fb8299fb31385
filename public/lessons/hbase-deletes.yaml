format: 1
id: hbase-deletes
title: A delete can uncover an old value
view: Cell versions
shell: hbase

setup: |
  create 'people', {NAME => 'd', VERSIONS => 3}
  put 'people', 'ana', 'd:town', 'Alderby', 1000
  put 'people', 'ana', 'd:town', 'Brook End', 2000
  put 'people', 'ana', 'd:town', 'Colne Bay', 3000

text: |
  Ana has lived in Alderby, then Brook End, and now Colne Bay. The family keeps all three [versions](term:version). She asks
  for her town to be removed.

prediction:
  question: After `delete 'people', 'ana', 'd:town'`, what does a `get` return?
  choices: ["Nothing.", "Brook End.", "Colne Bay, until the next compaction."]
  answer: 2
  try: |
    delete 'people', 'ana', 'd:town'
    get 'people', 'ana', 'd:town'
  shows:
    prints: [value=Brook End]
  because: Since HBase 2.0, the shell's `delete` writes a [delete marker](term:delete-marker) for one version, the newest. The one before it shows through.

tasks:
  - ask: Remove her town, so that a `get` finds no version of it.
    start: |
      scan 'people', {RAW => true, VERSIONS => 10}
    goal:
      - run: get 'people', 'ana', 'd:town'
        never_prints: [value=]
        hint: An older version shows through. `deleteall` takes the same arguments, and hides every version.
        wrong: delete 'people', 'ana', 'd:town'
    solution: |
      deleteall 'people', 'ana', 'd:town'
      scan 'people', {RAW => true, VERSIONS => 10}
  - ask: A raw scan shows that the delete is only a marker. Get rid of the markers and of all that they hide, with `flush` and `major_compact`.
    start: |
      scan 'people', {RAW => true, VERSIONS => 10}
    goal:
      - run: scan 'people', {RAW => true, VERSIONS => 10}
        never_prints: [column=]
        hint: A [flush](term:flush) keeps the markers, and a [compaction](term:compaction) sees only files. Flush the table first, and then compact it.
        wrong: major_compact 'people'
    solution: |
      flush 'people'
      major_compact 'people'
      scan 'people', {RAW => true, VERSIONS => 10}

remember: "`delete` hides one version and `deleteall` hides them all. The markers stay until a major compaction."
