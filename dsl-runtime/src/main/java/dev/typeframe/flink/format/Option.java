package dev.typeframe.flink.format;

/** What the options of a reader can set. */
enum Option {
  WATCH,
  PATH_PATTERN,
  SEPARATOR,
  CHARSET,
  DECIMAL_MARK,
  DATE_ORDER,
  EPOCH_UNIT,
  FORMATS,
  NULL_TEXTS,
  NO_HEADER,
  NO_QUOTES,
  NO_TRIMMING,
  NO_FORMULA_GUARD,
  LONGEST_ROW,
  SKIP_BAD_ROWS,
  INFERENCE_ROWS
}
