-- events
SELECT auction FROM bids WHERE price < 0;

-- q0
SELECT auction, bidder, price, `dateTime`, extra FROM bids;

-- q1
SELECT auction, bidder, CAST(0.908 * price AS DECIMAL(23, 3)) AS price, `dateTime`, extra FROM bids;

-- q2
SELECT auction, price FROM bids WHERE MOD(auction, 123) = 0;

-- q3
SELECT p.name, p.city, p.state, a.id
FROM auctions a JOIN persons p ON a.seller = p.id
WHERE a.category = 10 AND p.state IN ('OR', 'ID', 'CA');

-- q4
SELECT category, AVG(highest) AS average
FROM (
  SELECT a.category, MAX(b.price) AS highest
  FROM auctions a JOIN bids b ON a.id = b.auction AND b.`dateTime` BETWEEN a.`dateTime` AND a.expires
  GROUP BY a.id, a.category)
GROUP BY category;

-- q5
WITH counts AS (
  SELECT auction, COUNT(*) AS num, window_start, window_end
  FROM TABLE(HOP(TABLE bids, DESCRIPTOR(`dateTime`), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
  GROUP BY auction, window_start, window_end)
SELECT c.auction, c.num
FROM counts c
JOIN (SELECT MAX(num) AS most, window_start, window_end FROM counts GROUP BY window_start, window_end) m
  ON c.window_start = m.window_start AND c.window_end = m.window_end AND c.num >= m.most;

-- q6
SELECT seller,
  AVG(price) OVER (PARTITION BY seller ORDER BY `dateTime`, id ROWS 10 PRECEDING) AS average
FROM (
  SELECT a.id, a.seller, b.price, b.`dateTime`,
    ROW_NUMBER() OVER (PARTITION BY a.id ORDER BY b.price DESC, b.`dateTime`) AS place
  FROM auctions a JOIN bids b ON a.id = b.auction AND b.`dateTime` BETWEEN a.`dateTime` AND a.expires)
WHERE place = 1;

-- q7
SELECT b.auction, b.bidder, b.price, b.`dateTime`, b.extra
FROM bids b
JOIN (
  SELECT MAX(price) AS highest, window_end
  FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(`dateTime`), INTERVAL '10' SECOND))
  GROUP BY window_start, window_end) m
  ON b.price = m.highest AND b.`dateTime` BETWEEN m.window_end - INTERVAL '10' SECOND AND m.window_end;

-- q8
SELECT p.id, p.name, p.window_start
FROM (
  SELECT id, name, window_start, window_end
  FROM TABLE(TUMBLE(TABLE persons, DESCRIPTOR(`dateTime`), INTERVAL '10' SECOND))
  GROUP BY id, name, window_start, window_end) p
JOIN (
  SELECT seller, window_start, window_end
  FROM TABLE(TUMBLE(TABLE auctions, DESCRIPTOR(`dateTime`), INTERVAL '10' SECOND))
  GROUP BY seller, window_start, window_end) a
  ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end;

-- q9
SELECT id, itemName, description, initialBid, reserve, `dateTime`, expires, seller, category, extra,
  auction, bidder, price, bidTime, bidExtra
FROM (
  SELECT a.*, b.auction, b.bidder, b.price, b.`dateTime` AS bidTime, b.extra AS bidExtra,
    ROW_NUMBER() OVER (PARTITION BY a.id ORDER BY b.price DESC, b.`dateTime`) AS place
  FROM auctions a JOIN bids b ON a.id = b.auction AND b.`dateTime` BETWEEN a.`dateTime` AND a.expires)
WHERE place <= 1;

-- q10
SELECT auction, bidder, price, `dateTime`, extra,
  DATE_FORMAT(`dateTime`, 'yyyy-MM-dd') AS dt, DATE_FORMAT(`dateTime`, 'HH:mm') AS hm
FROM bids;

-- q11
SELECT bidder, COUNT(*) AS num,
  SESSION_START(`dateTime`, INTERVAL '10' SECOND) AS startTime,
  SESSION_END(`dateTime`, INTERVAL '10' SECOND) AS endTime
FROM bids
GROUP BY bidder, SESSION(`dateTime`, INTERVAL '10' SECOND);

-- q12
WITH arrivals AS (SELECT bidder, PROCTIME() AS arrival FROM bids)
SELECT bidder, COUNT(*) AS num, window_start, window_end
FROM TABLE(TUMBLE(TABLE arrivals, DESCRIPTOR(arrival), INTERVAL '10' SECOND))
GROUP BY bidder, window_start, window_end;

-- q13
SELECT b.auction, b.bidder, b.price, b.`dateTime`, s.label
FROM (SELECT *, MOD(auction, 10000) AS id, PROCTIME() AS arrival FROM bids) b
JOIN side FOR SYSTEM_TIME AS OF b.arrival s ON CAST(b.id AS BIGINT) = s.id;

-- q14
SELECT auction, bidder, CAST(0.908 * price AS DECIMAL(23, 3)) AS price,
  CASE
    WHEN HOUR(`dateTime`) BETWEEN 8 AND 18 THEN CAST('dayTime' AS STRING)
    WHEN HOUR(`dateTime`) <= 6 OR HOUR(`dateTime`) >= 20 THEN CAST('nightTime' AS STRING)
    ELSE CAST('otherTime' AS STRING)
  END AS partOfDay,
  `dateTime`, extra, COUNT_C(extra) AS letters
FROM bids
WHERE 0.908 * price > 1000000 AND 0.908 * price < 50000000;

-- q15
SELECT DATE_FORMAT(`dateTime`, 'yyyy-MM-dd') AS dt,
  COUNT(*) AS bidCount,
  COUNT(*) FILTER (WHERE price < 10000) AS bidCount1,
  COUNT(*) FILTER (WHERE price >= 10000 AND price < 1000000) AS bidCount2,
  COUNT(*) FILTER (WHERE price >= 1000000) AS bidCount3,
  COUNT(DISTINCT bidder) AS bidderCount,
  COUNT(DISTINCT bidder) FILTER (WHERE price < 10000) AS bidderCount1,
  COUNT(DISTINCT bidder) FILTER (WHERE price >= 10000 AND price < 1000000) AS bidderCount2,
  COUNT(DISTINCT bidder) FILTER (WHERE price >= 1000000) AS bidderCount3,
  COUNT(DISTINCT auction) AS auctionCount,
  COUNT(DISTINCT auction) FILTER (WHERE price < 10000) AS auctionCount1,
  COUNT(DISTINCT auction) FILTER (WHERE price >= 10000 AND price < 1000000) AS auctionCount2,
  COUNT(DISTINCT auction) FILTER (WHERE price >= 1000000) AS auctionCount3
FROM bids
GROUP BY DATE_FORMAT(`dateTime`, 'yyyy-MM-dd');

-- q16
SELECT channel, DATE_FORMAT(`dateTime`, 'yyyy-MM-dd') AS dt, MAX(DATE_FORMAT(`dateTime`, 'HH:mm')) AS hm,
  COUNT(*) AS bidCount,
  COUNT(*) FILTER (WHERE price < 10000) AS bidCount1,
  COUNT(*) FILTER (WHERE price >= 10000 AND price < 1000000) AS bidCount2,
  COUNT(*) FILTER (WHERE price >= 1000000) AS bidCount3,
  COUNT(DISTINCT bidder) AS bidderCount,
  COUNT(DISTINCT bidder) FILTER (WHERE price < 10000) AS bidderCount1,
  COUNT(DISTINCT bidder) FILTER (WHERE price >= 10000 AND price < 1000000) AS bidderCount2,
  COUNT(DISTINCT bidder) FILTER (WHERE price >= 1000000) AS bidderCount3,
  COUNT(DISTINCT auction) AS auctionCount,
  COUNT(DISTINCT auction) FILTER (WHERE price < 10000) AS auctionCount1,
  COUNT(DISTINCT auction) FILTER (WHERE price >= 10000 AND price < 1000000) AS auctionCount2,
  COUNT(DISTINCT auction) FILTER (WHERE price >= 1000000) AS auctionCount3
FROM bids
GROUP BY channel, DATE_FORMAT(`dateTime`, 'yyyy-MM-dd');

-- q17
SELECT auction, DATE_FORMAT(`dateTime`, 'yyyy-MM-dd') AS dt,
  COUNT(*) AS bidCount,
  COUNT(*) FILTER (WHERE price < 10000) AS bidCount1,
  COUNT(*) FILTER (WHERE price >= 10000 AND price < 1000000) AS bidCount2,
  COUNT(*) FILTER (WHERE price >= 1000000) AS bidCount3,
  MIN(price) AS lowest, MAX(price) AS highest, AVG(price) AS average, SUM(price) AS total
FROM bids
GROUP BY auction, DATE_FORMAT(`dateTime`, 'yyyy-MM-dd');

-- q18
SELECT auction, bidder, price, channel, url, `dateTime`, extra
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY bidder, auction ORDER BY `dateTime` DESC) AS place FROM bids)
WHERE place <= 1;

-- q19
SELECT *
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY auction ORDER BY price DESC) AS place FROM bids)
WHERE place <= 10;

-- q20
SELECT b.auction, b.bidder, b.price, b.channel, b.url, CAST(b.`dateTime` AS TIMESTAMP(3)) AS bidTime,
  b.extra AS bidExtra, a.itemName, a.description, a.initialBid, a.reserve,
  CAST(a.`dateTime` AS TIMESTAMP(3)) AS auctionTime, a.expires, a.seller, a.category, a.extra
FROM bids b JOIN auctions a ON b.auction = a.id
WHERE a.category = 10;

-- q21
SELECT *
FROM (
  SELECT auction, bidder, price, channel,
    CASE LOWER(channel)
      WHEN 'apple' THEN '0' WHEN 'google' THEN '1' WHEN 'facebook' THEN '2' WHEN 'baidu' THEN '3'
      ELSE REGEXP_EXTRACT(url, '(&|^)channel_id=([^&]*)', 2)
    END AS channelId
  FROM bids)
WHERE channelId IS NOT NULL;

-- q22
SELECT auction, bidder, price, channel,
  SPLIT_INDEX(url, '/', 3) AS dir1, SPLIT_INDEX(url, '/', 4) AS dir2, SPLIT_INDEX(url, '/', 5) AS dir3
FROM bids;
