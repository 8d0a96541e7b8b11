-- text-keys
SELECT page, COUNT(*) AS hits, SUM(dwell) AS total
FROM visits
GROUP BY page
ORDER BY total DESC, page
LIMIT 100;

-- many-groups
SELECT total, COUNT(*) AS sensors
FROM (SELECT sensor, SUM(level) AS total FROM readings GROUP BY sensor) AS totals
GROUP BY total;

-- skew
SELECT tier, COUNT(*) AS hits, SUM(dwell) AS total
FROM visits JOIN users ON visitor = id
GROUP BY tier;

-- nulls
SELECT country, COUNT(amount) AS purchases, SUM(amount) AS total, MIN(amount) AS smallest
FROM visits
WHERE amount IS NULL OR amount > 100
GROUP BY country;

-- wide
SELECT * FROM wide WHERE c0 < 50;

-- full-sort
SELECT id, login, tier FROM users ORDER BY login, id;

-- million-rows
SELECT id, login, tier FROM users WHERE tier < 5;
