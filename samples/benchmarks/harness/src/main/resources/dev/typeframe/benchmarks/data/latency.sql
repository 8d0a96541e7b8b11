-- filter
SELECT `dateTime` AS cause FROM bids WHERE price > 200;

-- aggregate
SELECT MAX(`dateTime`) AS cause FROM bids GROUP BY bidder;

-- latest
SELECT `dateTime` AS cause
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY auction ORDER BY `dateTime` DESC) AS place FROM bids)
WHERE place <= 1;

-- join
SELECT GREATEST(a.`dateTime`, b.`dateTime`) AS cause FROM bids b JOIN auctions a ON MOD(b.auction, 10) = MOD(a.id, 10);

-- window
SELECT window_end AS cause
FROM TABLE(TUMBLE(TABLE bids, DESCRIPTOR(`dateTime`), INTERVAL '0.1' SECOND))
GROUP BY bidder, window_start, window_end;
