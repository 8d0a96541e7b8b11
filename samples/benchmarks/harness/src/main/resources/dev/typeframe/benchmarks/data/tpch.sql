-- q1
SELECT l_returnflag, l_linestatus,
  SUM(l_quantity) AS total_quantity,
  SUM(l_extendedprice) AS base_price,
  SUM(l_extendedprice * (1 - l_discount)) AS discounted_price,
  SUM(l_extendedprice * (1 - l_discount) * (1 + l_tax)) AS charge,
  AVG(l_quantity) AS average_quantity,
  AVG(l_extendedprice) AS average_price,
  AVG(l_discount) AS average_discount,
  COUNT(*) AS items
FROM lineitem
WHERE l_shipdate <= DATE '1998-09-02'
GROUP BY l_returnflag, l_linestatus
ORDER BY l_returnflag, l_linestatus;

-- q2
WITH offers AS (
  SELECT s_acctbal, s_name, n_name, ps_partkey, ps_supplycost, s_address, s_phone, s_comment
  FROM partsupp
    JOIN supplier ON ps_suppkey = s_suppkey
    JOIN nation ON s_nationkey = n_nationkey
    JOIN region ON n_regionkey = r_regionkey
  WHERE r_name = 'EUROPE')
SELECT s_acctbal, s_name, n_name, p_partkey, p_mfgr, s_address, s_phone, s_comment
FROM offers
  JOIN part ON ps_partkey = p_partkey
  JOIN (SELECT ps_partkey AS partkey, MIN(ps_supplycost) AS lowest FROM offers GROUP BY ps_partkey)
    AS cheapest ON p_partkey = partkey AND ps_supplycost = lowest
WHERE p_size = 15 AND p_type LIKE '%BRASS'
ORDER BY s_acctbal DESC, n_name, s_name, p_partkey
LIMIT 100;

-- q3
SELECT l_orderkey, SUM(l_extendedprice * (1 - l_discount)) AS revenue, o_orderdate, o_shippriority
FROM customer
  JOIN orders ON c_custkey = o_custkey
  JOIN lineitem ON o_orderkey = l_orderkey
WHERE c_mktsegment = 'BUILDING'
  AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'
GROUP BY l_orderkey, o_orderdate, o_shippriority
ORDER BY revenue DESC, o_orderdate
LIMIT 10;

-- q4
SELECT o_orderpriority, COUNT(*) AS late_orders
FROM orders
WHERE o_orderdate >= DATE '1993-07-01' AND o_orderdate < DATE '1993-10-01'
  AND EXISTS (
    SELECT 1 FROM lineitem WHERE l_orderkey = o_orderkey AND l_commitdate < l_receiptdate)
GROUP BY o_orderpriority
ORDER BY o_orderpriority;

-- q5
SELECT n_name, SUM(l_extendedprice * (1 - l_discount)) AS revenue
FROM region
  JOIN nation ON r_regionkey = n_regionkey
  JOIN customer ON n_nationkey = c_nationkey
  JOIN orders ON c_custkey = o_custkey
  JOIN lineitem ON o_orderkey = l_orderkey
  JOIN supplier ON l_suppkey = s_suppkey AND c_nationkey = s_nationkey
WHERE r_name = 'ASIA' AND o_orderdate >= DATE '1994-01-01' AND o_orderdate < DATE '1995-01-01'
GROUP BY n_name
ORDER BY revenue DESC;

-- q6
SELECT SUM(l_extendedprice * l_discount) AS revenue
FROM lineitem
WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
  AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24;

-- q7
SELECT seller, buyer, ship_year, SUM(volume) AS revenue
FROM (
  SELECT n1.n_name AS seller, n2.n_name AS buyer, EXTRACT(YEAR FROM l_shipdate) AS ship_year,
    l_extendedprice * (1 - l_discount) AS volume
  FROM nation AS n1
    JOIN supplier ON n1.n_nationkey = s_nationkey
    JOIN lineitem ON s_suppkey = l_suppkey
    JOIN orders ON l_orderkey = o_orderkey
    JOIN customer ON o_custkey = c_custkey
    JOIN nation AS n2 ON c_nationkey = n2.n_nationkey
  WHERE n1.n_name IN ('FRANCE', 'GERMANY') AND n2.n_name IN ('FRANCE', 'GERMANY')
    AND n1.n_name <> n2.n_name
    AND l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31') AS shipments
GROUP BY seller, buyer, ship_year
ORDER BY seller, buyer, ship_year;

-- q8
SELECT order_year, SUM(CASE WHEN seller = 'BRAZIL' THEN volume ELSE 0 END) / SUM(volume) AS market_share
FROM (
  SELECT EXTRACT(YEAR FROM o_orderdate) AS order_year, n2.n_name AS seller,
    l_extendedprice * (1 - l_discount) AS volume
  FROM part
    JOIN lineitem ON p_partkey = l_partkey
    JOIN orders ON l_orderkey = o_orderkey
    JOIN customer ON o_custkey = c_custkey
    JOIN nation AS n1 ON c_nationkey = n1.n_nationkey
    JOIN region ON n1.n_regionkey = r_regionkey
    JOIN supplier ON l_suppkey = s_suppkey
    JOIN nation AS n2 ON s_nationkey = n2.n_nationkey
  WHERE r_name = 'AMERICA' AND p_type = 'ECONOMY ANODIZED STEEL'
    AND o_orderdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31') AS sales
GROUP BY order_year
ORDER BY order_year;

-- q9
SELECT n_name, order_year, SUM(amount) AS profit
FROM (
  SELECT n_name, EXTRACT(YEAR FROM o_orderdate) AS order_year,
    l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity AS amount
  FROM part
    JOIN lineitem ON p_partkey = l_partkey
    JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey
    JOIN orders ON l_orderkey = o_orderkey
    JOIN supplier ON l_suppkey = s_suppkey
    JOIN nation ON s_nationkey = n_nationkey
  WHERE p_name LIKE '%green%') AS sales
GROUP BY n_name, order_year
ORDER BY n_name, order_year DESC;

-- q10
SELECT c_custkey, c_name, SUM(l_extendedprice * (1 - l_discount)) AS revenue,
  c_acctbal, n_name, c_address, c_phone, c_comment
FROM orders
  JOIN lineitem ON o_orderkey = l_orderkey
  JOIN customer ON o_custkey = c_custkey
  JOIN nation ON c_nationkey = n_nationkey
WHERE o_orderdate >= DATE '1993-10-01' AND o_orderdate < DATE '1994-01-01' AND l_returnflag = 'R'
GROUP BY c_custkey, c_name, c_acctbal, n_name, c_address, c_phone, c_comment
ORDER BY revenue DESC
LIMIT 20;

-- q11
WITH stock AS (
  SELECT ps_partkey, SUM(ps_supplycost * ps_availqty) AS worth
  FROM nation
    JOIN supplier ON n_nationkey = s_nationkey
    JOIN partsupp ON s_suppkey = ps_suppkey
  WHERE n_name = 'GERMANY'
  GROUP BY ps_partkey)
SELECT ps_partkey, worth
FROM stock
WHERE worth > (SELECT SUM(worth) * 0.0001 FROM stock)
ORDER BY worth DESC, ps_partkey;

-- q12
SELECT l_shipmode,
  SUM(CASE WHEN o_orderpriority IN ('1-URGENT', '2-HIGH') THEN 1 ELSE 0 END) AS urgent_items,
  SUM(CASE WHEN o_orderpriority IN ('1-URGENT', '2-HIGH') THEN 0 ELSE 1 END) AS other_items
FROM orders JOIN lineitem ON o_orderkey = l_orderkey
WHERE l_shipmode IN ('MAIL', 'SHIP')
  AND l_commitdate < l_receiptdate AND l_shipdate < l_commitdate
  AND l_receiptdate >= DATE '1994-01-01' AND l_receiptdate < DATE '1995-01-01'
GROUP BY l_shipmode
ORDER BY l_shipmode;

-- q13
SELECT placed, COUNT(*) AS customers
FROM (
  SELECT c_custkey, COUNT(o_orderkey) AS placed
  FROM customer
    LEFT JOIN orders ON c_custkey = o_custkey AND o_comment NOT LIKE '%special%requests%'
  GROUP BY c_custkey) AS activity
GROUP BY placed
ORDER BY customers DESC, placed DESC;

-- q14
SELECT 100 * SUM(CASE WHEN p_type LIKE 'PROMO%' THEN l_extendedprice * (1 - l_discount) ELSE 0 END)
  / SUM(l_extendedprice * (1 - l_discount)) AS promoted
FROM lineitem JOIN part ON l_partkey = p_partkey
WHERE l_shipdate >= DATE '1995-09-01' AND l_shipdate < DATE '1995-10-01';

-- q15
WITH revenues AS (
  SELECT l_suppkey, SUM(l_extendedprice * (1 - l_discount)) AS revenue
  FROM lineitem
  WHERE l_shipdate >= DATE '1996-01-01' AND l_shipdate < DATE '1996-04-01'
  GROUP BY l_suppkey)
SELECT s_suppkey, s_name, s_address, s_phone, revenue
FROM supplier JOIN revenues ON s_suppkey = l_suppkey
WHERE revenue = (SELECT MAX(revenue) FROM revenues)
ORDER BY s_suppkey;

-- q16
SELECT p_brand, p_type, p_size, COUNT(DISTINCT ps_suppkey) AS suppliers
FROM partsupp JOIN part ON ps_partkey = p_partkey
WHERE p_brand <> 'Brand#45' AND p_type NOT LIKE 'MEDIUM POLISHED%'
  AND p_size IN (49, 14, 23, 45, 19, 3, 36, 9)
  AND NOT EXISTS (
    SELECT 1 FROM supplier WHERE s_suppkey = ps_suppkey AND s_comment LIKE '%Customer%Complaints%')
GROUP BY p_brand, p_type, p_size
ORDER BY suppliers DESC, p_brand, p_type, p_size;

-- q17
WITH items AS (
  SELECT l_partkey, l_quantity, l_extendedprice
  FROM lineitem JOIN part ON l_partkey = p_partkey
  WHERE p_brand = 'Brand#23' AND p_container = 'MED BOX')
SELECT SUM(l_extendedprice) / 7 AS yearly
FROM items
  JOIN (SELECT l_partkey AS partkey, 0.2 * AVG(l_quantity) AS small FROM items GROUP BY l_partkey)
    AS thresholds ON l_partkey = partkey
WHERE l_quantity < small;

-- q18
SELECT c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity
FROM (SELECT l_orderkey, SUM(l_quantity) AS quantity FROM lineitem GROUP BY l_orderkey) AS sizes
  JOIN orders ON l_orderkey = o_orderkey
  JOIN customer ON o_custkey = c_custkey
WHERE quantity > 300
ORDER BY o_totalprice DESC, o_orderdate
LIMIT 100;

-- q19
SELECT SUM(l_extendedprice * (1 - l_discount)) AS revenue
FROM lineitem JOIN part ON l_partkey = p_partkey
WHERE l_shipmode IN ('AIR', 'AIR REG') AND l_shipinstruct = 'DELIVER IN PERSON'
  AND ((p_brand = 'Brand#12' AND p_container IN ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG')
      AND l_quantity BETWEEN 1 AND 11 AND p_size BETWEEN 1 AND 5)
    OR (p_brand = 'Brand#23' AND p_container IN ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK')
      AND l_quantity BETWEEN 10 AND 20 AND p_size BETWEEN 1 AND 10)
    OR (p_brand = 'Brand#34' AND p_container IN ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG')
      AND l_quantity BETWEEN 20 AND 30 AND p_size BETWEEN 1 AND 15));

-- q20
SELECT s_name, s_address
FROM supplier JOIN nation ON s_nationkey = n_nationkey
WHERE n_name = 'CANADA'
  AND s_suppkey IN (
    SELECT ps_suppkey
    FROM partsupp
      JOIN (
        SELECT l_partkey, l_suppkey, SUM(l_quantity) AS shipped
        FROM lineitem JOIN part ON l_partkey = p_partkey
        WHERE p_name LIKE 'forest%'
          AND l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
        GROUP BY l_partkey, l_suppkey)
        AS shipments ON ps_partkey = l_partkey AND ps_suppkey = l_suppkey
    WHERE ps_availqty > 0.5 * shipped)
ORDER BY s_name;

-- q21
WITH delays AS (
  SELECT l_orderkey AS orderkey, l_suppkey AS suppkey, s_name
  FROM nation
    JOIN supplier ON n_nationkey = s_nationkey
    JOIN lineitem ON s_suppkey = l_suppkey
    JOIN orders ON l_orderkey = o_orderkey
  WHERE n_name = 'SAUDI ARABIA' AND o_orderstatus = 'F' AND l_receiptdate > l_commitdate)
SELECT s_name, COUNT(*) AS waits
FROM delays
WHERE EXISTS (SELECT 1 FROM lineitem WHERE l_orderkey = orderkey AND l_suppkey <> suppkey)
  AND NOT EXISTS (
    SELECT 1 FROM lineitem
    WHERE l_orderkey = orderkey AND l_suppkey <> suppkey AND l_receiptdate > l_commitdate)
GROUP BY s_name
ORDER BY waits DESC, s_name
LIMIT 100;

-- q22
WITH candidates AS (
  SELECT c_custkey, SUBSTRING(c_phone FROM 1 FOR 2) AS code, c_acctbal
  FROM customer
  WHERE SUBSTRING(c_phone FROM 1 FOR 2) IN ('13', '31', '23', '29', '30', '18', '17'))
SELECT code, COUNT(*) AS customers, SUM(c_acctbal) AS balance
FROM candidates
WHERE c_acctbal > (SELECT AVG(c_acctbal) FROM candidates WHERE c_acctbal > 0)
  AND NOT EXISTS (SELECT 1 FROM orders WHERE o_custkey = c_custkey)
GROUP BY code
ORDER BY code;
