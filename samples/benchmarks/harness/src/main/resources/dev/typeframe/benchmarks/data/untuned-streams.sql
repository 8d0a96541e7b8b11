-- text-keys
SELECT url, COUNT(*) AS num, MAX(price) AS highest FROM bids GROUP BY url;

-- composite-keys
SELECT channel, MOD(bidder, 100) AS part, COUNT(*) AS num, SUM(price) AS total, window_end
FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(`dateTime`), INTERVAL '5' SECOND))
GROUP BY channel, MOD(bidder, 100), window_start, window_end;

-- few-keys
SELECT MOD(price, 3) AS part, COUNT(*) AS num, SUM(price) AS total FROM bids GROUP BY MOD(price, 3);

-- many-keys
SELECT auction * 100000000 + price AS offer, COUNT(*) AS num
FROM bids
GROUP BY auction * 100000000 + price;

-- wide-rows
SELECT *
FROM (
  SELECT auction, price,
    price + 0 AS n0, extra AS t0, price + 1 AS n1, extra AS t1, price + 2 AS n2, extra AS t2, price + 3 AS n3, extra AS t3,
    price + 4 AS n4, extra AS t4, price + 5 AS n5, extra AS t5, price + 6 AS n6, extra AS t6, price + 7 AS n7, extra AS t7,
    price + 8 AS n8, extra AS t8, price + 9 AS n9, extra AS t9, price + 10 AS n10, extra AS t10, price + 11 AS n11, extra AS t11,
    price + 12 AS n12, extra AS t12, price + 13 AS n13, extra AS t13, price + 14 AS n14, extra AS t14, price + 15 AS n15, extra AS t15,
    price + 16 AS n16, extra AS t16, price + 17 AS n17, extra AS t17, price + 18 AS n18, extra AS t18, price + 19 AS n19, extra AS t19,
    ROW_NUMBER() OVER (PARTITION BY auction ORDER BY price DESC, extra) AS place
  FROM bids)
WHERE place <= 1;

-- decimals
SELECT bidder, SUM(0.908 * price) AS total, MIN(0.908 * price) AS lowest FROM bids GROUP BY bidder;

-- text-join
SELECT a.id, p.id AS person FROM auctions a JOIN persons p ON a.itemName = p.name AND a.seller < p.id + 200 AND a.seller > p.id;
