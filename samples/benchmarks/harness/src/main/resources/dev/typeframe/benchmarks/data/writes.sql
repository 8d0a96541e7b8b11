Each engine copies lineitem into a folder of files. DuckDB then runs the statement on those files.
Typeframe's CSV has an apostrophe before text that starts with a minus sign.

-- csv
SELECT count(*), sum(hash(*COLUMNS(* EXCLUDE l_comment), ltrim(l_comment, ''''))) FROM lineitem;

-- json
SELECT count(*), sum(hash(*COLUMNS(*))) FROM lineitem;

-- parquet
SELECT count(*), sum(hash(*COLUMNS(*))) FROM lineitem;

-- partitioned
SELECT count(*), sum(hash(*COLUMNS(* EXCLUDE l_shipmode), l_shipmode)) FROM lineitem;
