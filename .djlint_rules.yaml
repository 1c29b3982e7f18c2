- rule:
    name: P001
    message: Lines can have at most 100 columns.
    flags: re.MULTILINE
    patterns:
      - ^.{101,}$
- rule:
    name: P002
    message: Write an action with action(), and its button with action_button().
    flags: re.MULTILINE
    patterns:
      - type=\w+;
