-- records
SELECT country, SUM(amount), COUNT(*)
FROM sales JOIN buyers ON sales.buyer = buyers.id
WHERE amount > ?
GROUP BY country;

-- files
SELECT country, SUM(amount), COUNT(*)
FROM sales JOIN buyers ON sales.buyer = buyers.id
WHERE amount > ?
GROUP BY country;
