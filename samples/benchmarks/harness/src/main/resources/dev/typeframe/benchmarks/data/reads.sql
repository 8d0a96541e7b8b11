Each query does the least with a column that still needs all its values.

-- all-columns
SELECT max(l_orderkey), max(l_partkey), max(l_suppkey), max(l_linenumber), max(l_quantity),
  max(l_extendedprice), max(l_discount), max(l_tax), sum(char_length(l_returnflag)),
  sum(char_length(l_linestatus)), max(l_shipdate), max(l_commitdate), max(l_receiptdate),
  sum(char_length(l_shipinstruct)), sum(char_length(l_shipmode)), sum(char_length(l_comment))
FROM lineitem;

-- few-columns
SELECT max(l_partkey), max(l_extendedprice), max(l_shipdate) FROM lineitem;

-- nulls-and-unicode
SELECT max(visitor), sum(char_length(page)), max(dwell), sum(char_length(country)), max(amount)
FROM visits;
